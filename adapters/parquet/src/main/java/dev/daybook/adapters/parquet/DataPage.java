package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a decompressed page, numbered from zero. Successive calls move forward only.
 *
 * @param presence null if no row is NULL
 * @param dictionary null unless the values are dictionary ids
 */
record DataPage(
        ColumnType type,
        @Nullable Presence presence,
        PageValues values,
        @Nullable ChunkDictionary dictionary) {
    Vector range(int from, int count) {
        if (presence == null) {
            return values.range(from, count);
        }
        int first = presence.valuesBefore(from);
        Vector present = values.range(first, presence.valuesBefore(from + count) - first);
        return present.size() == count ? present : withNulls(present, presence.nulls(from, count));
    }

    /** The given ascending rows. The array is used up. */
    Vector pick(int[] rows) {
        if (presence == null) {
            return values.pick(rows);
        }
        boolean[] nulls = new boolean[rows.length];
        Vector present = values.pick(presence.locate(rows, nulls));
        return present.size() == nulls.length ? present : withNulls(present, nulls);
    }

    private Vector withNulls(Vector present, boolean[] nulls) {
        if (dictionary != null) {
            return dictionary.withNulls((DictionaryVector) present, nulls);
        }
        return present.size() == 0
                ? ConstantVector.of(type, null, nulls.length)
                : Assembly.withNulls((FlatVector) present, nulls);
    }
}
