package dev.daybook.engine.scan;

import dev.daybook.adapters.io.Split;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** A table that the engine can scan. */
public interface StoredTable extends SourceTable {
    /** In row order. */
    List<Part> parts();

    @Override
    default boolean canFilterBy(RexNode condition) {
        return true;
    }

    @Override
    default long estimatedRows() {
        long bytesInARow = 10L * columns().size();
        return splits().mapToLong(split -> split.rowCount().orElse(split.byteSize() / bytesInARow))
                .sum();
    }

    @Override
    default List<Object> bounds(int column) {
        List<Object> known = splits().map(split -> split.statistics(column))
                .filter(values -> values.min() != null && values.max() != null)
                .flatMap(values -> Stream.of(values.min(), values.max()))
                .toList();
        return known.isEmpty()
                ? known
                : List.of(Collections.min(known, Values::compare), Collections.max(known, Values::compare));
    }

    private Stream<Split> splits() {
        return parts().stream().flatMap(part -> part.splits().stream());
    }

    /**
     * A file's share of the table.
     *
     * @param format as plans name it
     * @param splits whose columns have the table's positions and types
     * @param restriction on the table's columns: the rows of this file that belong to the table
     */
    record Part(String name, String format, List<Split> splits, RexNode restriction) {}

    /** Text files are slow to read again, and a database may answer otherwise. */
    @Override
    default boolean isRereadable() {
        return parts().stream().allMatch(part -> part.format().equals("parquet"));
    }
}
