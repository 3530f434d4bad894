package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/** Marks the selected rows as deleted. */
public record Delete(Header header, @Nullable Text selector) implements Operation {}
