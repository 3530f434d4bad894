package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** Gives a column the value of an expression. The type is null unless the user stated one. */
public record Assignment(
        Text column, Text expression, @Nullable ColumnType type) {}
