package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/**
 * Valid UTF-8 text or binary values, as slices of one array. The slices may lie in any order, with gaps, so a vector
 * can point into a file's page and be filtered without moving a byte. A NULL row has length zero.
 */
public record BytesVector(byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public int size() {
        return starts.length;
    }

    @Override
    public BytesVector take(int[] rows) {
        return new BytesVector(data, Gather.ints(starts, rows), Gather.ints(lengths, rows), Gather.nulls(nulls, rows));
    }
}
