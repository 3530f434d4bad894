package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;

/** Turns rows into one row a group. With no {@code groupBy}, all rows are one group. */
public record Aggregation(List<Text> groupBy, List<Assignment> aggregations) {
    public Aggregation {
        groupBy = List.copyOf(groupBy);
        aggregations = List.copyOf(aggregations);
    }
}
