package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.daybook.planner.function.LibraryFunction.EXACT;
import static dev.daybook.planner.type.ColumnType.DATE;
import static dev.daybook.planner.type.ColumnType.INTEGER;
import static dev.daybook.planner.type.ColumnType.STRING;
import static dev.daybook.planner.type.ColumnType.TIME;
import static dev.daybook.planner.type.ColumnType.TIMESTAMP;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.primitives.Ints;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.text.ParseException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.util.format.postgresql.CompiledDateTimeFormat;
import org.apache.calcite.util.format.postgresql.PostgresqlDateTimeFormatter;

/** PostgreSQL's date formats, through Calcite's formatter, which lacks quoted text and patterns in lower case. */
final class DateFormats {
    private static final Pattern LOWER_CASE_FIELDS = Pattern.compile(
            "(?<![a-z])(?:fm|iyyy|yyyy|yy|mm|ddd|dd|hh24|hh12|hh|mi|ss|ms|us|ff[1-6]|iw|ww|q)++(?![a-z])");
    private static final Pattern OPTIONAL_PADDING = Pattern.compile("\\s++|(?<!\\d)0(?=\\d(?!\\d))");
    private static final LoadingCache<String, Format> FORMATS =
            CacheBuilder.newBuilder().maximumSize(100).build(CacheLoader.from(DateFormats::compile));

    private record Format(List<Function<ZonedDateTime, String>> writers, CompiledDateTimeFormat reader) {
        String write(LocalDateTime moment) {
            return writers.stream()
                    .map(writer -> writer.apply(moment.atZone(ZoneOffset.UTC)))
                    .collect(joining());
        }
    }

    private DateFormats() {}

    static List<LibraryFunction> functions() {
        return List.of(
                LibraryFunction.of(
                        "TO_CHAR",
                        STRING,
                        Risk.SOME_VALUES,
                        in -> FORMATS.getUnchecked(in.text(1)).write((LocalDateTime) in.get(0)),
                        TIMESTAMP,
                        STRING),
                LibraryFunction.of(
                        "TO_DATE",
                        DATE,
                        Risk.SOME_VALUES,
                        in -> read(in.text(0), in.text(1)).toLocalDate(),
                        STRING,
                        STRING),
                LibraryFunction.of(
                        "TO_TIMESTAMP",
                        TIMESTAMP,
                        Risk.SOME_VALUES,
                        in -> read(in.text(0), in.text(1)),
                        STRING,
                        STRING),
                LibraryFunction.of(
                        "MAKE_DATE", DATE, Risk.SOME_VALUES, DateFormats::makeDate, INTEGER, INTEGER, INTEGER),
                LibraryFunction.of("MAKE_TIME", TIME, Risk.SOME_VALUES, in -> makeTime(in, 0), INTEGER, INTEGER, EXACT),
                LibraryFunction.of(
                        "MAKE_TIMESTAMP",
                        TIMESTAMP,
                        Risk.SOME_VALUES,
                        in -> makeDate(in).atTime(makeTime(in, 3)),
                        INTEGER,
                        INTEGER,
                        INTEGER,
                        INTEGER,
                        INTEGER,
                        EXACT));
    }

    private static Format compile(String pattern) {
        List<Function<ZonedDateTime, String>> writers = new ArrayList<>();
        StringBuilder unquoted = new StringBuilder();
        for (String part : Splitter.on('"').split(pattern)) {
            if (writers.size() % 2 == 1) {
                writers.add(moment -> part);
                unquoted.append(" ".repeat(part.length()));
            } else {
                String fields = LOWER_CASE_FIELDS.matcher(part).replaceAll(field -> Ascii.toUpperCase(field.group()));
                CompiledDateTimeFormat compiled = PostgresqlDateTimeFormatter.compilePattern(fields);
                writers.add(moment -> compiled.formatDateTime(moment, Locale.US));
                unquoted.append(fields);
            }
        }
        return new Format(writers, PostgresqlDateTimeFormatter.compilePattern(unquoted.toString()));
    }

    /** Calcite skips what it does not understand, so a reading counts only if it is written back as the same text. */
    private static LocalDateTime read(String text, String pattern) {
        Format format = FORMATS.getUnchecked(pattern);
        try {
            LocalDateTime moment = format.reader
                    .parseDateTime(text.strip(), ZoneOffset.UTC, Locale.US)
                    .toLocalDateTime();
            String written = format.write(moment);
            // Hundredths are the one two-digit field whose leading zero matters.
            boolean agrees = Ascii.toUpperCase(pattern).contains("FF2")
                    ? written.equalsIgnoreCase(text.strip())
                    : unpadded(written).equalsIgnoreCase(unpadded(text));
            if (agrees && Values.isInCalendar(moment.toLocalDate())) {
                return moment;
            }
        } catch (ParseException | RuntimeException e) {
            throw unreadable(text, pattern);
        }
        throw unreadable(text, pattern);
    }

    private static String unpadded(String text) {
        return OPTIONAL_PADDING.matcher(text).replaceAll("");
    }

    private static ValueException unreadable(String text, String pattern) {
        return new ValueException(
                ErrorCode.BAD_DATA, "cannot read " + Values.quote(text) + " in the format " + Values.quote(pattern));
    }

    private static LocalDate makeDate(Arguments in) {
        LocalDate date = LocalDate.of(
                Ints.saturatedCast(in.integer(0)),
                Ints.saturatedCast(in.integer(1)),
                Ints.saturatedCast(in.integer(2)));
        checkArgument(Values.isInCalendar(date), "the years are 1 to 9999");
        return date;
    }

    private static LocalTime makeTime(Arguments in, int first) {
        BigDecimal seconds = in.exact(first + 2);
        checkArgument(
                seconds.signum() >= 0 && seconds.compareTo(BigDecimal.valueOf(60)) < 0,
                "the seconds are from 0 to under 60");
        checkArgument(seconds.stripTrailingZeros().scale() <= 6, "a time is exact to the microsecond");
        return LocalTime.of(Ints.saturatedCast(in.integer(first)), Ints.saturatedCast(in.integer(first + 1)))
                .plusNanos(seconds.movePointRight(9).longValueExact());
    }
}
