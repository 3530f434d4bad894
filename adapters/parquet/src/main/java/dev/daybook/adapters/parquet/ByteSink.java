package dev.daybook.adapters.parquet;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.Arrays;

/** A growing buffer that encoders write to in place. */
final class ByteSink {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 2 * Words.SLACK;

    private byte[] data;
    private int size;

    ByteSink() {
        this(0);
    }

    ByteSink(int expectedSize) {
        this.data = new byte[expectedSize + Words.SLACK];
    }

    /** Valid until the sink next grows. {@link Words#SLACK} spare bytes follow the content. */
    byte[] data() {
        return data;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Lengthens the content by bytes that the caller fills in, and returns where they start. */
    int extend(long length) {
        long needed = size + length;
        if (needed > data.length - Words.SLACK) {
            grow(needed);
        }
        int start = size;
        size = (int) needed;
        return start;
    }

    void addByte(int value) {
        int at = extend(1);
        data[at] = (byte) value;
    }

    void addInt(int value) {
        int at = extend(Integer.BYTES);
        Words.putInt(data, at, value);
    }

    void addLong(long value) {
        int at = extend(Long.BYTES);
        Words.putLong(data, at, value);
    }

    void addVarInt(int value) {
        int rest = value;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            addByte(rest | 0x80);
        }
        addByte(rest);
    }

    void addBytes(byte[] source, int start, int length) {
        int at = extend(length);
        System.arraycopy(source, start, data, at, length);
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw Fault.of(ErrorCode.OUT_OF_MEMORY, "a Parquet page would hold more than 2 GB")
                    .toException();
        }
        data = Arrays.copyOf(data, (int) Math.min(MAX_SIZE, needed + needed / 2) + Words.SLACK);
    }
}
