package dev.daybook.planner.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for an operation whose definition is faulty, so that the ones after it can still be validated. Its faults
 * are among the workspace's.
 *
 * @param assignedColumns the columns that it would probably have set or added
 * @param remainder the part that has a clear meaning, if any: it is checked, and never run
 */
public record Unreadable(
        Header header,
        List<String> assignedColumns,
        @Nullable Operation remainder) implements Operation {
    public Unreadable {
        assignedColumns = List.copyOf(assignedColumns);
    }
}
