package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and times as people write them, with English names of months and years of four digits. */
final class DateText {
    private static final int LONGEST = 60;
    private static final String TIME = "(\\d{1,2}):(\\d{2})(:\\d{2}(?:\\.\\d{1,9})?)?(?:\\h?([AaPp])[Mm])?";
    private static final Pattern TIME_ALONE = Pattern.compile(TIME);
    private static final Pattern WITH_TIME = Pattern.compile("(.+?)(?:,? +|T)(" + TIME + ")");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<first>\\d{1,2})(?<by>[-/.]) ?(?<second>\\d{1,2})\\k<by> ?(?<year>\\d{4})");
    private static final Pattern SHORT_YEAR = Pattern.compile(
            "(?:(?:[0-2]?\\d|3[01])([-/. ])(?:0?\\d|1[0-2]|[A-Za-z]{3})\\1|(?:0?\\d|1[0-2])([-/.])(?:[12]\\d|3[01])\\2)\\d{2}");
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH_NAME = "(?<month>[A-Za-z]{3,9})\\.?";
    private static final List<Pattern> EVIDENT = Stream.of(
                    "(?<year>\\d{4})(?<by>[-/.])(?<month>\\d{1,2}|[A-Za-z]{3})\\k<by>(?<day>\\d{1,2})",
                    "(?<year>(?:19|20)\\d{2}|9999)(?<month>\\d{2})(?<day>\\d{2})",
                    DAY + "\\.?[-/ ]?" + MONTH_NAME + ",?[-/ ]?(?<year>\\d{4})",
                    MONTH_NAME + "[-/ ]" + DAY + "(?:, ?|[-/ ])(?<year>\\d{4})")
            .map(Pattern::compile)
            .toList();

    private DateText() {}

    /** The date, with its time if it has one, in ISO form; null if the text is none in this order of day and month. */
    static @Nullable String read(String text, boolean dayFirst) {
        return withTime(text, date -> date(date, dayFirst));
    }

    /** Reads a text by a reader of dates alone, and keeps the time of day that follows. */
    static @Nullable String withTime(String text, Function<String, @Nullable LocalDate> reader) {
        if (text.length() > LONGEST) {
            return null;
        }
        Matcher timed = WITH_TIME.matcher(text);
        boolean hasTime = timed.matches();
        LocalDate date = reader.apply(hasTime ? timed.group(1) : text);
        if (date == null || !hasTime) {
            return date == null ? null : date.toString();
        }
        String time = time(timed.group(2));
        return time == null ? null : date + " " + time;
    }

    /** The time on the 24-hour clock, or null. */
    static @Nullable String time(String text) {
        Matcher time = TIME_ALONE.matcher(text);
        if (!time.matches()) {
            return null;
        }
        int hour = Integer.parseInt(time.group(1));
        String half = time.group(4);
        if (half != null) {
            if (hour > 12) {
                return null;
            }
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        return (hour < 10 ? "0" : "") + hour + ":" + time.group(2) + requireNonNullElse(time.group(3), ":00");
    }

    /** Whether it looks like a date, but any of its numbers might be the year. */
    static boolean hasShortYear(String text) {
        return withTime(text, date -> SHORT_YEAR.matcher(date).matches() ? LocalDate.EPOCH : null) != null;
    }

    /** The two values of the option that would settle this text. */
    static String patterns(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        return "dd/MM/yyyy or MM/dd/yyyy".replace("/", date.lookingAt() ? date.group("by") : "/");
    }

    private static @Nullable LocalDate date(String text, boolean dayFirst) {
        Matcher date = YEAR_LAST.matcher(text);
        if (date.matches()) {
            return of(
                    date.group("year"),
                    date.group(dayFirst ? "second" : "first"),
                    date.group(dayFirst ? "first" : "second"));
        }
        for (Pattern spelling : EVIDENT) {
            if (date.usePattern(spelling).matches()) {
                return of(date.group("year"), date.group("month"), date.group("day"));
            }
        }
        return null;
    }

    private static @Nullable LocalDate of(String year, String month, String day) {
        int number = Character.isDigit(month.charAt(0)) ? Integer.parseInt(month) : monthNamed(month);
        if (number < 1 || number > 12) {
            return null;
        }
        YearMonth whole = YearMonth.of(Integer.parseInt(year), number);
        return whole.isValidDay(Integer.parseInt(day)) ? whole.atDay(Integer.parseInt(day)) : null;
    }

    private static int monthNamed(String name) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }
}
