package dev.daybook.driver.column;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The values of one column, in arrays as long as it is. The value of a NULL is arbitrary. */
public sealed interface Cells {
    /** Which values are NULL; null when none is. */
    boolean @Nullable [] nulls();

    int size();

    /** Integers, unscaled decimals, dates as days since 1970, and times and timestamps as microseconds. */
    record Longs(long[] values, boolean @Nullable [] nulls) implements Cells {
        @Override
        public int size() {
            return values.length;
        }
    }

    /** Unscaled decimals that may not fit a long. */
    record Wide(BigInteger[] values, boolean @Nullable [] nulls) implements Cells {
        @Override
        public int size() {
            return values.length;
        }
    }

    record Doubles(double[] values, boolean @Nullable [] nulls) implements Cells {
        @Override
        public int size() {
            return values.length;
        }
    }

    record Booleans(boolean[] values, boolean @Nullable [] nulls) implements Cells {
        @Override
        public int size() {
            return values.length;
        }
    }

    /** UTF-8 text or binary values, as slices of one array. A NULL has length zero. */
    record Bytes(byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls) implements Cells {
        @Override
        public int size() {
            return starts.length;
        }
    }
}
