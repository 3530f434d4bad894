package dev.daybook.engine.scan;

import dev.daybook.adapters.io.Split;
import dev.daybook.planner.plan.SourceTable;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A table that the engine can scan. */
public interface StoredTable extends SourceTable {
    /** In row order. */
    List<Part> parts();

    @Override
    default boolean canFilterBy(RexNode condition) {
        return true;
    }

    /**
     * A file's share of the table.
     *
     * @param format as plans name it
     * @param splits whose columns have the table's positions and types
     * @param restriction on the table's columns: the rows of this file that belong to the table
     */
    record Part(String name, String format, List<Split> splits, RexNode restriction) {}
}
