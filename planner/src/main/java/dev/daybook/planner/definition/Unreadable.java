package dev.daybook.planner.definition;

import java.util.List;

/**
 * Stands in for an operation whose definition is faulty, so that the ones after it can still be validated. Its faults
 * are among the workspace's.
 *
 * @param assignedColumns the columns that it would probably have set or added
 */
public record Unreadable(Header header, List<String> assignedColumns) implements Operation {
    public Unreadable {
        assignedColumns = List.copyOf(assignedColumns);
    }
}
