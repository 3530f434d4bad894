package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds the rows of another dataset.
 *
 * @param columns what to take from the source, after any aggregation; null for all of it
 */
public record Append(
        Header header,
        DatasetReference source,
        @Nullable Text sourceSelector,
        @Nullable Aggregation aggregation,
        @Nullable List<AppendColumn> columns)
        implements Operation {
    public Append {
        columns = columns == null ? null : List.copyOf(columns);
    }
}
