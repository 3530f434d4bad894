package dev.daybook.source;

import com.google.common.collect.Lists;
import dev.daybook.adapters.io.Split;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.plan.SourceTable;
import org.jspecify.annotations.Nullable;

/**
 * Where a row is stored.
 *
 * @param file or a database table
 * @param row counted from 1 at the file's first row of data; null in a database table, whose rows have no order
 */
public record RowPlace(String file, @Nullable Long row) {
    /** Of the row at a {@link SourceTable#POSITION}. */
    public static RowPlace of(StoredTable table, long position) {
        for (StoredTable.Part part : Lists.reverse(table.parts())) {
            for (Split split : Lists.reverse(part.splits())) {
                if (split instanceof DatasetSplit rows && rows.firstPosition() <= position) {
                    return new RowPlace(part.name(), rows.firstRow().getAsLong() + position - rows.firstPosition() + 1);
                } else if (split instanceof DatasetQuery query && query.firstPosition() <= position) {
                    return new RowPlace(part.name(), null);
                }
            }
        }
        throw new IllegalArgumentException("not a position in " + table.name() + ": " + position);
    }
}
