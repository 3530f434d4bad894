package dev.daybook.driver.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Numbers on the wire: the least of them, then each one's distance from it in 0, 1, 2, 4 or 8 bytes. */
final class PackedNumbers {
    private PackedNumbers() {}

    static int mostBytes(int count) {
        return Long.BYTES + 1 + count * Long.BYTES;
    }

    /** A NULL's arbitrary value is not sent. */
    static void write(long[] values, boolean @Nullable [] nulls, ByteBuffer out) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = 0; i < values.length; i++) {
            if (nulls == null || !nulls[i]) {
                least = Math.min(least, values[i]);
                most = Math.max(most, values[i]);
            }
        }
        int bits = least > most ? 0 : Long.SIZE - Long.numberOfLeadingZeros(most - least);
        int width = bits == 0 ? 0 : bits <= Byte.SIZE ? 1 : bits <= Short.SIZE ? 2 : bits <= Integer.SIZE ? 4 : 8;
        out.putLong(least).put((byte) width);
        for (int i = 0; width > 0 && i < values.length; i++) {
            long distance = nulls != null && nulls[i] ? 0 : values[i] - least;
            switch (width) {
                case 1 -> out.put((byte) distance);
                case 2 -> out.putShort((short) distance);
                case 4 -> out.putInt((int) distance);
                default -> out.putLong(distance);
            }
        }
    }

    static void write(int[] values, ByteBuffer out) {
        long[] widened = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            widened[i] = values[i];
        }
        write(widened, null, out);
    }

    static long[] readLongs(ByteBuffer in, int count) {
        long least = in.getLong();
        int width = in.get();
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = least
                    + switch (width) {
                        case 0 -> 0;
                        case 1 -> Byte.toUnsignedLong(in.get());
                        case 2 -> Short.toUnsignedLong(in.getShort());
                        case 4 -> Integer.toUnsignedLong(in.getInt());
                        default -> in.getLong();
                    };
        }
        return values;
    }

    static int[] readInts(ByteBuffer in, int count) {
        long[] widened = readLongs(in, count);
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = (int) widened[i];
        }
        return values;
    }
}
