package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/** The {@code aggregate} operation: adds a summary row for each group of the selected rows. */
public record Summarize(Header header, @Nullable Text selector, Aggregation aggregation, boolean keepDetails)
        implements Operation {}
