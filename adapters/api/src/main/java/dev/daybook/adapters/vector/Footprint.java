package dev.daybook.adapters.vector;

import java.util.HashMap;
import java.util.Map;

/** Estimates the heap that a run of batches holds. A dictionary that successive ones share counts once. */
public final class Footprint {
    private static final int BYTES_PER_WIDE_VALUE = 72;
    private static final int BYTES_PER_VECTOR = 48;

    private final Map<Integer, FlatVector> dictionaries = new HashMap<>();

    public long add(Batch batch) {
        long bytes = 0;
        for (int column = 0; column < batch.columns().size(); column++) {
            bytes += add(column, batch.column(column));
        }
        return bytes;
    }

    /** What a vector adds to those before it in its column. */
    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    private long add(int column, Vector vector) {
        if (vector instanceof DictionaryVector dictionary) {
            boolean known = dictionaries.put(column, dictionary.entries()) == dictionary.entries();
            return BYTES_PER_VECTOR + (long) Integer.BYTES * vector.size() + (known ? 0 : of(dictionary.entries()));
        }
        return of(vector instanceof ConstantVector constant ? constant.value() : vector.flatten());
    }

    private static long of(FlatVector vector) {
        long each =
                vector instanceof WideVector ? BYTES_PER_WIDE_VALUE : vector instanceof BooleanVector ? 1 : Long.BYTES;
        long bytes = BYTES_PER_VECTOR + (each + (vector.mayHaveNulls() ? 1 : 0)) * vector.size();
        if (vector instanceof BytesVector text) {
            for (int length : text.lengths()) {
                bytes += length;
            }
        }
        return bytes;
    }
}
