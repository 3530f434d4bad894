package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;

/** One entry of an output's {@code order_by}. */
public record SortKey(Text column, boolean descending, boolean nullsFirst) {}
