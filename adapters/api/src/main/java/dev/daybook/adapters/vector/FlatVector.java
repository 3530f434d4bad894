package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/** A vector that stores a value for each row. Its arrays are exactly as long as it is. */
public sealed interface FlatVector extends Vector
        permits LongVector, WideVector, DoubleVector, BooleanVector, BytesVector {
    /** Which rows are NULL; null when none is, though a mask of all false is allowed too. */
    boolean @Nullable [] nulls();

    @Override
    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    @Override
    FlatVector take(int[] rows);

    @Override
    default FlatVector flatten() {
        return this;
    }

    @Override
    default boolean mayHaveNulls() {
        return nulls() != null;
    }
}
