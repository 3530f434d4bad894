package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/** Doubles. The value of a NULL row is arbitrary. */
public record DoubleVector(double[] values, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public int size() {
        return values.length;
    }

    @Override
    public DoubleVector take(int[] rows) {
        double[] taken = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new DoubleVector(taken, Gather.nulls(nulls, rows));
    }
}
