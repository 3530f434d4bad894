package dev.daybook.engine.expression;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.planner.function.Builtin;
import org.jspecify.annotations.Nullable;

/** The functions that measure text or keep a part of it. A part shares the bytes of the whole. */
final class SliceKernels {
    private SliceKernels() {}

    /** Finds one end of the part, within the bytes from {@code from} up to {@code to}. */
    private interface Edge {
        int find(byte[] data, int from, int to);
    }

    static @Nullable Kernel find(Builtin function, Signature signature) {
        if (function == Builtin.LENGTH) {
            return operands -> operands.result(lengths(operands.bytes(0)));
        } else if (signature.literal(1) instanceof String characters) {
            return trim(characters, function != Builtin.RTRIM, function != Builtin.LTRIM);
        }
        if (!(signature.literal(1) instanceof Long number)) {
            return null;
        } else if (function == Builtin.LEFT) {
            return number < 0 ? null : between(1, LongMath.saturatedAdd(number, 1));
        } else if (function == Builtin.RIGHT) {
            return number < 0
                    ? null
                    : slice((data, from, to) -> skipBack(data, from, to, number), (data, from, to) -> to);
        } else if (signature.arity() == 2) {
            return between(number, Long.MAX_VALUE);
        }
        return signature.literal(2) instanceof Long length && length >= 0
                ? between(number, LongMath.saturatedAdd(number, length))
                : null;
    }

    /** The characters at positions from {@code start} up to {@code end}. */
    private static Kernel between(long start, long end) {
        long first = Math.max(start, 1);
        long count = Math.max(end, first) - first;
        return slice(
                (data, from, to) -> skip(data, from, to, first - 1), (data, from, to) -> skip(data, from, to, count));
    }

    private static @Nullable Kernel trim(String characters, boolean trimsStart, boolean trimsEnd) {
        if (!CharMatcher.ascii().matchesAllOf(characters)) {
            return null;
        }
        boolean[] isTrimmed = new boolean[1 << Byte.SIZE];
        characters.chars().forEach(character -> isTrimmed[character] = true);
        Edge start = (data, from, to) -> {
            int at = from;
            while (trimsStart && at < to && isTrimmed[data[at] & 0xFF]) {
                at++;
            }
            return at;
        };
        Edge end = (data, from, to) -> {
            int at = to;
            while (trimsEnd && at > from && isTrimmed[data[at - 1] & 0xFF]) {
                at--;
            }
            return at;
        };
        return slice(start, end);
    }

    /** The end is sought from the start that was found. */
    private static Kernel slice(Edge start, Edge end) {
        return operands -> {
            BytesVector text = operands.bytes(0);
            int[] starts = new int[text.size()];
            int[] lengths = new int[text.size()];
            for (int row = 0; row < starts.length; row++) {
                int to = text.starts()[row] + text.lengths()[row];
                starts[row] = start.find(text.data(), text.starts()[row], to);
                lengths[row] = end.find(text.data(), starts[row], to) - starts[row];
            }
            return new BytesVector(text.data(), starts, lengths, operands.nulls());
        };
    }

    private static int skip(byte[] data, int from, int to, long characters) {
        if (characters >= to - from) {
            return to;
        }
        int left = (int) characters;
        for (int at = from; at < to; at++) {
            left -= beginsCharacter(data[at]);
            if (left < 0) {
                return at;
            }
        }
        return to;
    }

    private static int skipBack(byte[] data, int from, int to, long characters) {
        int at = to;
        for (long left = characters; left > 0 && at > from; left -= beginsCharacter(data[at])) {
            at--;
        }
        return at;
    }

    private static long[] lengths(BytesVector text) {
        long[] lengths = new long[text.size()];
        for (int row = 0; row < lengths.length; row++) {
            int start = text.starts()[row];
            int count = 0;
            for (int at = start; at < start + text.lengths()[row]; at++) {
                count += beginsCharacter(text.data()[at]);
            }
            lengths[row] = count;
        }
        return lengths;
    }

    /** One or zero. The bytes that continue a character are -128 to -65. */
    private static int beginsCharacter(byte value) {
        return (-65 - value) >>> 31;
    }
}
