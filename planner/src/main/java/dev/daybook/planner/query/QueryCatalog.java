package dev.daybook.planner.query;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;

/** Where a statement finds its tables. All that one instance returns belongs to the same moment. */
public interface QueryCatalog {
    /**
     * A plan whose last tree has the table's rows. It reads none of them.
     *
     * @throws DaybookException if there is no such table, or if it is broken
     */
    Plan open(TableName name, Algebra algebra);
}
