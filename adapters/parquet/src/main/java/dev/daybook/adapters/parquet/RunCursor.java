package dev.daybook.adapters.parquet;

/** Steps through the runs of Parquet's hybrid encoding, each either one repeated value or bit-packed values. */
final class RunCursor {
    private static final String CUT_SHORT = "a page is damaged: its runs of values end too soon";

    private final byte[] data;
    private final int limit;
    private final int bitWidth;
    private int offset;

    private int start;
    private int end;
    private boolean packed;
    private int repeated;
    private int packedOffset;

    RunCursor(byte[] data, int offset, int limit, int bitWidth) {
        this.data = data;
        this.offset = offset;
        this.limit = limit;
        this.bitWidth = bitWidth;
    }

    /** Moves forward to the run that holds the value at this position. */
    void seek(int position) {
        while (position >= end) {
            nextRun();
        }
    }

    /** The position of the run's first value. */
    int start() {
        return start;
    }

    /** The position after the run's last value. */
    int end() {
        return end;
    }

    boolean isPacked() {
        return packed;
    }

    /** The value of a run that is not packed. */
    int repeated() {
        return repeated;
    }

    /** Where the bits of a packed run start. */
    int packedOffset() {
        return packedOffset;
    }

    private void nextRun() {
        int header = readVarInt();
        long length = Integer.toUnsignedLong(header) >>> 1;
        packed = (header & 1) != 0 && bitWidth > 0;
        if (packed) {
            // Some writers leave out the padding of the last group.
            int bytes = (int) Math.min(length * bitWidth, limit - offset);
            length = bytes == length * bitWidth ? length * Byte.SIZE : (long) bytes * Byte.SIZE / bitWidth;
            packedOffset = offset;
            offset += bytes;
        } else {
            int bytes = (bitWidth + 7) >>> 3;
            UnreadableException.check(bytes <= limit - offset, CUT_SHORT);
            length *= (header & 1) == 0 ? 1 : Byte.SIZE;
            repeated = (int) Words.head(data, offset, bytes);
            offset += bytes;
        }
        start = end;
        end = (int) Math.min(Integer.MAX_VALUE, start + length);
    }

    private int readVarInt() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            UnreadableException.check(offset < limit && shift < Integer.SIZE, CUT_SHORT);
            byte next = data[offset++];
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
