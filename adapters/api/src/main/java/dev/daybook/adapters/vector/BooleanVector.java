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
}
