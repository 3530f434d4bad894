package dev.daybook.engine.key;

import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A number for every entry of a dictionary, worked out once as many rows have used it as it has entries. */
public final class EntryTable {
    /** More would not stay in the processor's cache. */
    private static final int MAX_ENTRIES = 1 << 16;

    private final Function<FlatVector, int[]> work;
    private @Nullable FlatVector entries;
    private long rows;
    private int @Nullable [] numbers;

    public EntryTable(Function<FlatVector, int[]> work) {
        this.work = work;
    }

    /** By entry, and always the same array for one dictionary; null while it is cheaper to work on the rows. */
    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    public int @Nullable [] of(DictionaryVector values) {
        if (values.entries() != entries) {
            entries = values.entries();
            rows = 0;
            numbers = null;
        }
        rows += values.size();
        if (numbers == null && values.entries().size() <= Math.min(rows, MAX_ENTRIES)) {
            numbers = work.apply(values.entries());
        }
        return numbers;
    }
}
