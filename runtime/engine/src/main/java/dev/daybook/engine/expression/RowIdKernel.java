package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.planner.function.RowIds;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.UUID;

/** Prints row ids as {@link UUID#toString} does, eight digits at a time. */
final class RowIdKernel {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final int LENGTH = 36;
    private static final long EACH_BYTE = 0x0101010101010101L;

    private RowIdKernel() {}

    static BytesVector apply(Operands operands) {
        long[] prefixes = operands.storedLongs(0);
        long[] operations = operands.storedLongs(1);
        long[] positions = operands.storedLongs(2);
        byte[] data = new byte[Math.multiplyExact(positions.length, LENGTH)];
        int[] starts = new int[positions.length];
        int[] lengths = new int[positions.length];
        long high = 0;
        long firstDigits = hexadecimal(high);
        long nextDigits = firstDigits;
        for (int row = 0; row < starts.length; row++) {
            UUID id = RowIds.of(prefixes[row], operations[row], positions[row]);
            starts[row] = row * LENGTH;
            lengths[row] = operands.isNull(row) ? 0 : LENGTH;
            // The first half is the same for a whole run.
            if (id.getMostSignificantBits() != high) {
                high = id.getMostSignificantBits();
                firstDigits = hexadecimal(high >>> 32);
                nextDigits = hexadecimal(high);
            }
            print(firstDigits, nextDigits, id.getLeastSignificantBits(), data, starts[row]);
        }
        return new BytesVector(data, starts, lengths, operands.nulls());
    }

    private static void print(long firstDigits, long nextDigits, long low, byte[] data, int at) {
        LONG.set(data, at, firstDigits);
        printGroups(nextDigits, data, at + 8);
        printGroups(hexadecimal(low >>> 32), data, at + 18);
        LONG.set(data, at + 28, hexadecimal(low));
    }

    /** Writes eight digits as {@code -1234-5678}. */
    private static void printGroups(long digits, byte[] data, int at) {
        data[at] = '-';
        INT.set(data, at + 1, (int) (digits >>> 32));
        data[at + 5] = '-';
        INT.set(data, at + 6, (int) digits);
    }

    /** The low 32 bits as eight characters: each four bits move to a byte of their own. */
    private static long hexadecimal(long bits) {
        long digits = bits & 0xFFFFFFFFL;
        digits = (digits | (digits << 16)) & 0x0000FFFF0000FFFFL;
        digits = (digits | (digits << 8)) & 0x00FF00FF00FF00FFL;
        digits = (digits | (digits << 4)) & 0x0F0F0F0F0F0F0F0FL;
        long isLetter = ((digits + 6 * EACH_BYTE) >>> 4) & EACH_BYTE;
        return digits + '0' * EACH_BYTE + isLetter * ('a' - '0' - 10);
    }
}
