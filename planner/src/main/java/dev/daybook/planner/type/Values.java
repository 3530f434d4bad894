package dev.daybook.planner.type;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** The order and the text of boxed values, whose classes {@link ColumnType.Kind} lists. */
public final class Values {
    private static final int LONGEST_QUOTE = 80;

    private Values() {}

    /**
     * Orders two values of one kind, or an integer and a decimal. Strings go by code point. NaN equals itself and is above
     * every number, and the two zeros are equal.
     */
    @SuppressWarnings("unchecked") // the other classes are comparable with themselves
    public static int compare(Object left, Object right) {
        if (left instanceof String a && right instanceof String b) {
            return compareCodePoints(a, b);
        }
        if (left instanceof Double a && right instanceof Double b) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(a + 0.0, b + 0.0);
        }
        if (left instanceof BigDecimal || right instanceof BigDecimal) {
            return toDecimal(left).compareTo(toDecimal(right));
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** An integer or a decimal as it is, or a finite double by its shortest text. */
    public static BigDecimal toDecimal(Object number) {
        if (number instanceof Long integer) {
            return BigDecimal.valueOf(integer);
        }
        return number instanceof Double ? new BigDecimal(format(number)) : (BigDecimal) number;
    }

    /** Whether the date is in SQL's years 1 to 9999. Parsing and date arithmetic give no others. */
    public static boolean isInCalendar(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= 9999;
    }

    /** The value as it is written to a text file. Binary values are hexadecimal. */
    public static String format(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double number) {
            // Before Java 19, Double.toString can give more digits than it needs.
            return NumberOutput.toString(number, true);
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate() + " " + format(timestamp.toLocalTime());
        }
        return value.toString();
    }

    /** The value as a SQL literal for a message, cut short if it is long. */
    public static String quote(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        String text = shorten(format(value));
        if (value instanceof String) {
            return "'" + text.replace("'", "''") + "'";
        }
        if (value instanceof ByteString) {
            return "X'" + text + "'";
        }
        if (value instanceof LocalDate) {
            return "DATE '" + text + "'";
        }
        if (value instanceof LocalTime) {
            return "TIME '" + text + "'";
        }
        if (value instanceof LocalDateTime) {
            return "TIMESTAMP '" + text + "'";
        }
        return value instanceof Boolean ? text.toUpperCase(Locale.ROOT) : text;
    }

    /** The first values of a row under the given names, as in {@code currency = 'EUR', day = NULL}. */
    public static String describe(List<String> names, List<@Nullable Object> row) {
        return IntStream.range(0, names.size())
                .mapToObj(index -> names.get(index) + " = " + quote(row.get(index)))
                .collect(joining(", "));
    }

    private static String shorten(String text) {
        if (text.length() <= LONGEST_QUOTE) {
            return text;
        }
        boolean splitsPair = Character.isLowSurrogate(text.charAt(LONGEST_QUOTE));
        return text.substring(0, splitsPair ? LONGEST_QUOTE - 1 : LONGEST_QUOTE) + "...";
    }

    private static int compareCodePoints(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
