package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.planner.type.TextLimit;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that write new text. */
final class TextKernels {
    private static final int LETTERS = 26;
    private static final int TOP_BIT = 0x80;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long TOP_BITS = 0x8080808080808080L;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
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

    /** The result's data is padded to whole words. */
    private static @Nullable BytesVector join(List<BytesVector> parts, Operands operands) {
        long[] sizes = new long[operands.size()];
        parts.forEach(part -> addTo(sizes, part.lengths()));
        int[] starts = new int[sizes.length];
        long total = layOut(sizes, operands, starts);
        if (total > Integer.MAX_VALUE / 2
                || (total > TextLimit.BYTES && Arrays.stream(sizes).anyMatch(size -> size > TextLimit.BYTES))) {
            return null;
        }
        byte[] data = new byte[((int) total + Long.BYTES - 1) & -Long.BYTES];
        BytesVector joined = new BytesVector(data, starts, new int[starts.length], operands.nulls());
        parts.forEach(part -> append(part, joined));
        return joined;
    }

    private static void addTo(long[] sizes, int[] lengths) {
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] += lengths[row];
        }
    }

    private static long layOut(long[] sizes, Operands operands, int[] starts) {
        long total = 0;
        for (int row = 0; row < starts.length; row++) {
            starts[row] = (int) total;
            total += operands.isNull(row) ? 0 : sizes[row];
        }
        return total;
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

    /** Whether all bytes were ASCII. Adding to such a byte sets its top bit exactly if it reaches a threshold. */
    private static boolean flipCase(byte[] data, int first) {
        long fromFirst = (TOP_BIT - first) * EACH_BYTE;
        long pastLast = (TOP_BIT - first - LETTERS) * EACH_BYTE;
        long seen = 0;
        for (int at = 0; at < data.length; at += Long.BYTES) {
            long word = (long) WORD.get(data, at);
            seen |= word;
            long letters = (word + fromFirst) & ~(word + pastLast) & TOP_BITS;
            // The bit that tells the cases apart is two below the top one.
            WORD.set(data, at, word ^ (letters >>> 2));
        }
        return (seen & TOP_BITS) == 0;
    }
}
