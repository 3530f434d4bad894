package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that write new text. */
final class TextKernels {
    private static final int LETTERS = 26;
    private static final int CASE_BIT = 0x20;
    private static final int LONGEST_INTEGER = 20;

    private TextKernels() {}

    static @Nullable BytesVector concat(Operands operands, int arity) {
        List<BytesVector> parts = new ArrayList<>(arity);
        for (int operand = 0; operand < arity; operand++) {
            parts.add(operands.bytes(operand));
        }
        return join(parts, operands);
    }

    /** Flips the case of the ASCII letters from {@code first} on. Other alphabets are left to the boxed function. */
    static @Nullable BytesVector changeCase(Operands operands, char first) {
        BytesVector copy = join(List.of(operands.bytes(0)), operands);
        return copy != null && flipCase(copy.data(), first) ? copy : null;
    }

    static BytesVector printIntegers(Operands operands) {
        long[] values = operands.storedLongs(0);
        byte[] data = new byte[Math.multiplyExact(values.length, LONGEST_INTEGER)];
        int[] starts = new int[values.length];
        int[] lengths = new int[values.length];
        // Digits come last first, so the rows are written from the end too.
        int end = data.length;
        for (int row = values.length - 1; row >= 0; row--) {
            starts[row] = operands.isNull(row) ? end : printBefore(values[row], data, end);
            lengths[row] = end - starts[row];
            end = starts[row];
        }
        return new BytesVector(data, starts, lengths, operands.nulls());
    }

    private static int printBefore(long value, byte[] data, int end) {
        int at = end;
        long rest = value;
        do {
            data[--at] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        } while (rest != 0);
        if (value < 0) {
            data[--at] = '-';
        }
        return at;
    }

    private static @Nullable BytesVector join(List<BytesVector> parts, Operands operands) {
        int[] starts = new int[operands.size()];
        long total = 0;
        for (int row = 0; row < starts.length; row++) {
            starts[row] = (int) total;
            for (int part = 0; part < parts.size() && !operands.isNull(row); part++) {
                total += parts.get(part).lengths()[row];
            }
        }
        if (total > Integer.MAX_VALUE / 2) {
            return null;
        }
        BytesVector joined = new BytesVector(new byte[(int) total], starts, new int[starts.length], operands.nulls());
        parts.forEach(part -> append(part, joined));
        return joined;
    }

    private static void append(BytesVector part, BytesVector target) {
        int[] written = target.lengths();
        for (int row = 0; row < written.length; row++) {
            int length = part.lengths()[row];
            if (length > 0 && !target.isNull(row)) {
                System.arraycopy(
                        part.data(), part.starts()[row], target.data(), target.starts()[row] + written[row], length);
                written[row] += length;
            }
        }
    }

    /** Whether all bytes were ASCII. */
    private static boolean flipCase(byte[] data, int first) {
        int seen = 0;
        for (int at = 0; at < data.length; at++) {
            int value = data[at];
            seen |= value;
            int isLetter = ((first - 1 - value) & (value - first - LETTERS)) >> 31;
            data[at] = (byte) (value ^ (isLetter & CASE_BIT));
        }
        return seen >= 0;
    }
}
