package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.planner.type.ColumnType;

/** The dictionary of a chunk being read. One NULL entry follows the stored ones if the chunk may need it. */
final class ChunkDictionary {
    private final int storedCount;
    private FlatVector entries;

    ChunkDictionary(FlatVector stored, ColumnType type, boolean expectNulls) {
        this.storedCount = stored.size();
        this.entries = storedCount == 0 ? ConstantVector.of(type, null, 1).value() : stored;
        if (expectNulls) {
            addNullEntry();
        }
    }

    /** Rows for ids from a page. */
    DictionaryVector vector(int[] ids) {
        int last = storedCount - 1;
        int signs = 0;
        for (int id : ids) {
            signs |= id | (last - id);
        }
        UnreadableException.check(signs >= 0, "a page is damaged: it refers to a value that its dictionary lacks");
        return new DictionaryVector(ids, entries);
    }

    /** Spreads the values over the rows that are not NULL. NULLs that the statistics denied get their entry now. */
    DictionaryVector withNulls(DictionaryVector values, boolean[] nulls) {
        addNullEntry();
        return new DictionaryVector(Assembly.spread(values.ids(), nulls, storedCount), entries);
    }

    private void addNullEntry() {
        if (entries.size() == storedCount) {
            boolean[] nulls = new boolean[storedCount + 1];
            nulls[storedCount] = true;
            entries = Assembly.withNulls(entries, nulls);
        }
    }
}
