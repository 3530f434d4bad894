package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.FlatVector;
import org.apache.parquet.format.Statistics;

/** Encodes booleans, a bit each. */
final class BooleanEncoder extends PlainEncoder {
    private int pageValues;
    private long chunkValues;
    private long chunkTrues;

    @Override
    void add(FlatVector values) {
        boolean[] truths = ((BooleanVector) values).values();
        for (int at = 0; at < truths.length; ) {
            int used = pageValues % Byte.SIZE;
            int count = Math.min(truths.length - at, Long.SIZE - used);
            long bits = toBits(truths, at, count);
            int start = pageValues / Byte.SIZE;
            long earlier = used == 0 ? 0 : encoded.data()[start] & 0xFF;
            pageValues += count;
            encoded.extend((pageValues + 7L) / Byte.SIZE - encoded.size());
            Words.putLong(encoded.data(), start, earlier | (bits << used));
            chunkTrues += Long.bitCount(bits);
            at += count;
        }
        chunkValues += truths.length;
    }

    private static long toBits(boolean[] truths, int from, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= (truths[from + i] ? 1L : 0L) << i;
        }
        return bits;
    }

    @Override
    void moveValuesTo(ByteSink page) {
        super.moveValuesTo(page);
        pageValues = 0;
    }

    @Override
    void moveBoundsTo(Statistics statistics) {
        if (chunkValues > 0) {
            setExactBounds(
                    statistics,
                    littleEndian(chunkTrues == chunkValues ? 1 : 0, 1),
                    littleEndian(chunkTrues > 0 ? 1 : 0, 1));
        }
        chunkValues = 0;
        chunkTrues = 0;
    }
}
