package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/**
 * Integers, unscaled decimals of any precision while they fit, dates as days since 1970, and times and timestamps as
 * microseconds. The value of a NULL row is arbitrary.
 */
public record LongVector(long[] values, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public int size() {
        return values.length;
    }

    @Override
    public LongVector take(int[] rows) {
        long[] taken = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new LongVector(taken, Gather.nulls(nulls, rows));
    }
}
