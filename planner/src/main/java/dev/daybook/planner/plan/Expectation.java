package dev.daybook.planner.plan;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.period.PeriodScheme;
import org.apache.calcite.rex.RexNode;

/**
 * A dataset should hold at least one row for a period. This is asked apart from the trees, whose scans skip rows for
 * other reasons too.
 *
 * @param when the period or day, as in {@code for 2026-01}; empty for a snapshot
 * @param condition on the table's columns
 * @param mandatory whether having none stops the run, or only earns a warning
 */
public record Expectation(
        Site site,
        Dataset dataset,
        PeriodScheme scheme,
        SourceTable table,
        String when,
        RexNode condition,
        boolean mandatory) {
    /** What a fault or a warning says if there is no such row. */
    public String problem() {
        return ("finds no rows in \"" + dataset.id() + "\" " + when).strip();
    }
}
