package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import org.apache.parquet.format.Statistics;

/** Encodes text and binary values, each after its length. */
final class BytesEncoder extends PlainEncoder {
    private final BytesBounds bounds;

    BytesEncoder(boolean text) {
        this.bounds = new BytesBounds(text);
    }

    static long totalLength(BytesVector values) {
        long total = 0;
        for (int length : values.lengths()) {
            total += length;
        }
        return total;
    }

    @Override
    void add(FlatVector values) {
        BytesVector slices = (BytesVector) values;
        if (slices.size() > 0) {
            int at = encoded.extend(totalLength(slices) + (long) slices.size() * Integer.BYTES);
            copy(slices.data(), slices.starts(), slices.lengths(), encoded.data(), at);
            bounds.widen(slices);
        }
    }

    @Override
    void moveBoundsTo(Statistics statistics) {
        bounds.moveTo(statistics);
    }

    /** Short values are moved as three words, whose excess the next value overwrites; a call to copy costs more. */
    private static void copy(byte[] data, int[] starts, int[] lengths, byte[] out, int offset) {
        int at = offset;
        int lastRoomyStart = data.length - 3 * Long.BYTES;
        for (int i = 0; i < starts.length; i++) {
            int start = starts[i];
            int length = lengths[i];
            Words.putInt(out, at, length);
            at += Integer.BYTES;
            if (length <= 3 * Long.BYTES && start <= lastRoomyStart) {
                Words.putLong(out, at, Words.getLong(data, start));
                Words.putLong(out, at + Long.BYTES, Words.getLong(data, start + Long.BYTES));
                Words.putLong(out, at + 2 * Long.BYTES, Words.getLong(data, start + 2 * Long.BYTES));
            } else {
                System.arraycopy(data, start, out, at, length);
            }
            at += length;
        }
    }
}
