package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.FlatVector;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** Writes values in the plain encoding, a page after another, and keeps the bounds of those in the chunk. */
abstract sealed class PlainEncoder permits ExactEncoder, DoubleEncoder, BooleanEncoder, BytesEncoder {
    final ByteSink encoded = new ByteSink();

    /** Adds values, none of which is NULL. */
    abstract void add(FlatVector values);

    /** States the chunk's bounds, if it has any, and starts the next chunk. */
    abstract void moveBoundsTo(Statistics statistics);

    /** The bytes in the page so far. */
    int size() {
        return encoded.size();
    }

    /** Writes the page's values, and starts the next page. */
    void moveValuesTo(ByteSink page) {
        page.addBytes(encoded.data(), 0, encoded.size());
        encoded.clear();
    }

    static void setExactBounds(Statistics statistics, byte[] min, byte[] max) {
        statistics
                .setMin_value(min)
                .setMax_value(max)
                .setIs_min_value_exact(true)
                .setIs_max_value_exact(true);
    }

    static byte[] littleEndian(long value, int width) {
        byte[] bytes = new byte[Long.BYTES];
        Words.putLong(bytes, 0, value);
        return Arrays.copyOf(bytes, width);
    }
}
