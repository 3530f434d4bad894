package dev.daybook.planner.export;

import dev.daybook.planner.type.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Where the target finds the rows of a scan. */
public sealed interface Origin {
    /** Parquet files that it reads as they are. The scan's filter is yet to be applied. */
    record InPlace(List<File> files) implements Origin {}

    /** A Parquet file of the rows that pass the filter: the scan's columns and then the position, as {@link #column} names them. */
    record Staged(Path path) implements Origin {
        public static String column(int index) {
            return "c" + index;
        }
    }

    /** The rows that pass the filter: boxed values of the scan's columns, and then the position. */
    record Listed(List<List<@Nullable Object>> rows) implements Origin {}

    /**
     * One file of a table.
     *
     * @param firstPosition that of its first row
     * @param columns by position in the table, those that the scan, its filter and the restriction read
     * @param restriction on the table's columns: the rows of this file that belong to the table
     */
    record File(Path path, long firstPosition, Map<Integer, Supply> columns, RexNode restriction) {}

    /**
     * How a file supplies a column.
     *
     * @param stored its own column, whose values convert without loss; null if all rows have the constant
     */
    record Supply(@Nullable Column stored, @Nullable Object constant) {}
}
