package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.adapters.io.Options;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pattern that the option {@code date_format} gives to a file's dates and timestamps. */
final class DateFormat {
    /** A day, month or hour between separators may lack its leading zero. */
    private static final Pattern PADDED = Pattern.compile("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])");

    private static final LocalDateTime SAMPLE = LocalDateTime.of(2026, 11, 23, 14, 35);

    private final String pattern;
    private final DateTimeFormatter formatter;

    DateFormat(String pattern) {
        this.pattern = pattern;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(PADDED.matcher(pattern).replaceAll("$1"))
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            if (!SAMPLE.toLocalDate().equals(LocalDate.parse(formatter.format(SAMPLE), formatter))) {
                throw invalid();
            }
            // Without a whole time of day, as from "hh:mm" with no AM or PM, the time would be dropped.
            if (pattern.replaceAll("'[^']*'", "").matches(".*[HhKkmsS].*")) {
                formatter.parse(formatter.format(SAMPLE), LocalTime::from);
            }
        } catch (IllegalArgumentException | DateTimeException | IndexOutOfBoundsException e) {
            // The last is what Java 17 makes of a year with a dozen letters.
            throw invalid();
        }
    }

    /** The cell in ISO form. A cell that is in that form already is kept, unless the pattern could be meant for it. */
    String standardize(String text) {
        String standard = read(text);
        if (standard != null) {
            return standard;
        } else if (!pattern.matches("[yu]+-.*") && text.matches("\\d{4}-\\d{2}-\\d{2}.*")) {
            return text;
        }
        throw Notation.unreadable(text, "it is no date of the " + ReadOptions.DATE_FORMAT + " " + pattern);
    }

    @Nullable
    String read(String text) {
        LocalDateTime whole = parse(text);
        if (whole != null) {
            return Values.format(whole.toLocalTime().equals(LocalTime.MIDNIGHT) ? whole.toLocalDate() : whole);
        }
        return DateText.withTime(text, date -> {
            LocalDateTime midnight = parse(date);
            return midnight == null ? null : midnight.toLocalDate();
        });
    }

    private @Nullable LocalDateTime parse(String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            return LocalDate.from(parsed)
                    .atTime(requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private DaybookException invalid() {
        return Options.invalid(
                ReadOptions.DATE_FORMAT,
                pattern,
                "give a pattern such as dd.MM.yyyy or MM/dd/yy HH:mm: d is the day, M the month, y the year and m the minute");
    }
}
