package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/** Booleans. The value of a NULL row is false, so the values alone say which rows are TRUE. */
public record BooleanVector(boolean[] values, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public int size() {
        return values.length;
    }

    @Override
    public BooleanVector take(int[] rows) {
        return new BooleanVector(Gather.booleans(values, rows), Gather.nulls(nulls, rows));
    }

    /** TRUE for each number that is not zero, as that of a NULL row must be. */
    public static BooleanVector ofBits(long[] numbers, boolean @Nullable [] nulls) {
        boolean[] truths = new boolean[numbers.length];
        for (int row = 0; row < numbers.length; row++) {
            truths[row] = numbers[row] != 0;
        }
        return new BooleanVector(truths, nulls);
    }
}
