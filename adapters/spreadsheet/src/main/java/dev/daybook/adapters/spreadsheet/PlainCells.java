package dev.daybook.adapters.spreadsheet;

import com.google.common.math.LongMath;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.Values;
import java.time.DateTimeException;
import java.time.LocalDate;

/** A short cut past {@link Conversions} for what most cells hold: short numbers and ISO dates. It refuses nothing. */
final class PlainCells {
    static final long NOT_PLAIN = Long.MIN_VALUE;

    /** With this as the decimal mark, only whole numbers are plain. */
    static final char NO_MARK = 0;

    private static final int LONG_DIGITS = 18;

    private PlainCells() {}

    /** The value as a vector stores it, or {@link #NOT_PLAIN}. The text is not empty. */
    static long number(String text, ColumnType type, char mark) {
        int start = text.charAt(0) == '-' ? 1 : 0;
        int point = mark == NO_MARK ? -1 : text.indexOf(mark);
        int wholeEnd = point < 0 ? text.length() : point;
        int wholeDigits = wholeEnd - start;
        int places = point < 0 ? 0 : text.length() - point - 1;
        if (wholeDigits < 1
                || wholeDigits > Math.min(type.integerDigits(), LONG_DIGITS - type.scale())
                || places > type.scale()) {
            return NOT_PLAIN;
        }
        long whole = digits(text, start, wholeEnd);
        long fraction = digits(text, text.length() - places, text.length());
        if (whole < 0 || fraction < 0) {
            return NOT_PLAIN;
        }
        long unscaled = whole * LongMath.pow(10, type.scale()) + fraction * LongMath.pow(10, type.scale() - places);
        return start == 0 ? unscaled : -unscaled;
    }

    static long date(String text) {
        if (text.length() != 10 || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return NOT_PLAIN;
        }
        try {
            LocalDate date =
                    LocalDate.of((int) digits(text, 0, 4), (int) digits(text, 5, 7), (int) digits(text, 8, 10));
            return Values.isInCalendar(date) ? date.toEpochDay() : NOT_PLAIN;
        } catch (DateTimeException e) {
            return NOT_PLAIN;
        }
    }

    /** Negative if any character is not a digit. */
    private static long digits(String text, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
