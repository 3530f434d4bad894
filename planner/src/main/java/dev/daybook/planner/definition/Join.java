package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/**
 * A lookup: at most one row of the source for each working row.
 *
 * @param required whether a row with no match is an error, rather than given NULLs
 */
public record Join(
        Text alias,
        DatasetReference source,
        Text on,
        boolean required,
        @Nullable Text sourceSelector,
        @Nullable Aggregation aggregation) {}
