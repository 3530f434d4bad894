package dev.daybook.adapters.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Numbers in byte arrays, little-endian unless the name says otherwise. */
final class Words {
    /** The spare bytes at the end of each page buffer, so that a loop may touch whole words beyond its last value. */
    static final int SLACK = 32;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    static int getInt(byte[] data, int offset) {
        return (int) INTS.get(data, offset);
    }

    static long getLong(byte[] data, int offset) {
        return (long) LONGS.get(data, offset);
    }

    static long getBigEndianLong(byte[] data, int offset) {
        return Long.reverseBytes(getLong(data, offset));
    }

    static void putInt(byte[] data, int offset, int value) {
        INTS.set(data, offset, value);
    }

    static void putLong(byte[] data, int offset, long value) {
        LONGS.set(data, offset, value);
    }

    /** The first eight bytes of a slice, with zeros for those that it lacks. */
    static long head(byte[] data, int start, int length) {
        if (length >= Long.BYTES) {
            return getLong(data, start);
        } else if (length > 0 && start <= data.length - Long.BYTES) {
            return getLong(data, start) & ((1L << (length * Byte.SIZE)) - 1);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[start + i] & 0xFFL) << (i * Byte.SIZE);
        }
        return word;
    }

    static ByteBuffer view(byte[] data, int start, int length) {
        return ByteBuffer.wrap(data, start, length).order(ByteOrder.LITTLE_ENDIAN);
    }
}
