package dev.daybook.planner.plan;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A dataset's stored rows, of whatever periods, as far as planning needs to know them. */
public interface SourceTable {
    /** The last of a table's columns: a number below 2^49 that rises with each row, whichever rows a scan skips. */
    Column POSITION = new Column("$position", ColumnType.INTEGER);

    /** In a registered dataset that a run reads, the period of the run that wrote the row. No expression sees it. */
    Column SLICE = new Column(Dataset.SLICE_COLUMN, ColumnType.STRING);

    String name();

    /** The dataset's own columns, whichever system and period columns are stored, and then {@link #POSITION}. */
    List<Column> columns();

    /** Whether scanning it twice is cheap, and yields the same rows. */
    default boolean isRereadable() {
        return false;
    }

    /** Whether a scan of this table can apply a condition on its columns. */
    boolean canFilterBy(RexNode condition);

    /** About how many rows it has, for ordering joins. */
    default long estimatedRows() {
        return 1000;
    }

    /** Boxed values below and above those of a column, for ordering joins; none if they are not known. */
    default List<Object> bounds(int column) {
        return List.of();
    }
}
