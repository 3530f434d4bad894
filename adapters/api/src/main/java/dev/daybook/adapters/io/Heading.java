package dev.daybook.adapters.io;

import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column as a file presents it to someone who has no definition yet.
 *
 * @param type what its values look like; null if it has none
 * @param remark what a person should know about the choice of type, or empty
 */
public record Heading(String header, @Nullable ColumnType type, String remark) {}
