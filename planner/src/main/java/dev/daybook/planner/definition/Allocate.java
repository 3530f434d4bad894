package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each selected row by one row for each of its matches in a driver dataset.
 *
 * @param weight on a row and one of its matches
 * @param amounts the columns that are split by weight
 */
public record Allocate(
        Header header, @Nullable Text selector, Join to, Text weight, List<Text> amounts, List<Assignment> assignments)
        implements Operation {
    public Allocate {
        amounts = List.copyOf(amounts);
        assignments = List.copyOf(assignments);
    }
}
