package dev.daybook.planner.function;

import com.google.common.math.LongMath;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.TextLimit;
import dev.daybook.planner.type.ValueException;

/** Text functions. Positions count code points from 1. */
final class Strings {
    private Strings() {}

    static long length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters at positions from {@code start} up to {@code end}, as far as the text has them. */
    static String slice(String text, long start, long end) {
        int from = offset(text, start);
        return text.substring(from, Math.max(from, offset(text, end)));
    }

    static String substring(String text, long start, long length) {
        if (length < 0) {
            throw new ValueException(ErrorCode.BAD_DATA, "takes a SUBSTRING of the negative length " + length);
        }
        return slice(text, start, LongMath.saturatedAdd(start, length));
    }

    /** A negative count keeps all but that many. */
    static String left(String text, long count) {
        return text.substring(0, offset(text, kept(text, count) + 1));
    }

    static String right(String text, long count) {
        return text.substring(offset(text, length(text) - kept(text, count) + 1));
    }

    static String trimStart(String text, String characters) {
        int start = 0;
        while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    static String trimEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    static String replace(String text, String part, String replacement) {
        if (part.isEmpty()) {
            return text;
        }
        long length = text.length();
        if (length * replacement.length() > TextLimit.BYTES) {
            for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
                length += replacement.length() - part.length();
            }
            TextLimit.check(length);
        }
        return TextLimit.checked(text.replace(part, replacement));
    }

    /** Zero if {@code part} does not occur at or after {@code start}. */
    static long position(String part, String text, long start) {
        int found = start > length(text) + 1 ? -1 : text.indexOf(part, offset(text, start));
        return found < 0 ? 0 : text.codePointCount(0, found) + 1L;
    }

    private static long kept(String text, long count) {
        return count < 0 ? Math.max(0, length(text) + count) : Math.min(count, length(text));
    }

    private static int offset(String text, long position) {
        return position <= 1 ? 0 : text.offsetByCodePoints(0, (int) Math.min(position - 1, length(text)));
    }
}
