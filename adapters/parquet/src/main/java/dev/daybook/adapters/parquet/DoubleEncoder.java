package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import org.apache.parquet.format.Statistics;

/** Encodes doubles. */
final class DoubleEncoder extends PlainEncoder {
    // A NaN makes both NaN for good.
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    @Override
    void add(FlatVector values) {
        double[] doubles = ((DoubleVector) values).values();
        int at = encoded.extend((long) doubles.length * Double.BYTES);
        Words.view(encoded.data(), at, doubles.length * Double.BYTES)
                .asDoubleBuffer()
                .put(doubles);
        for (double value : doubles) {
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
    }

    /**
     * Bounds may not include NaN, and readers that put NaN above every number skip rows wrongly by bounds that leave it
     * out, so a chunk with one has none. The format asks that a bound of zero cover both of its signs.
     */
    @Override
    void moveBoundsTo(Statistics statistics) {
        if (min <= max) {
            statistics.setNan_count(0);
            setExactBounds(statistics, toBytes(min == 0 ? -0.0 : min), toBytes(max == 0 ? 0.0 : max));
        }
        min = Double.POSITIVE_INFINITY;
        max = Double.NEGATIVE_INFINITY;
    }

    private static byte[] toBytes(double value) {
        return littleEndian(Double.doubleToRawLongBits(value), Double.BYTES);
    }
}
