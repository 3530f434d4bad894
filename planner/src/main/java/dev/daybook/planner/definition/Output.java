package dev.daybook.planner.definition;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the selected rows, and leaves the working dataset as it is.
 *
 * @param columns names, or {@code *} for the business columns; null for the business and then the system columns
 * @param datasourceId set if the destination is a table
 * @param destination a path or a table, which may hold tokens; null only if the rows are registered
 * @param registerAs the name of the dataset that gets the rows as its next version
 */
public record Output(
        Header header,
        @Nullable Text selector,
        @Nullable List<Text> columns,
        boolean includeDeleted,
        List<SortKey> orderBy,
        @Nullable Text datasourceId,
        @Nullable Text destination,
        @Nullable Text registerAs,
        Map<String, String> options)
        implements Operation {
    public Output {
        columns = columns == null ? null : List.copyOf(columns);
        orderBy = List.copyOf(orderBy);
        options = ImmutableMap.copyOf(options);
    }
}
