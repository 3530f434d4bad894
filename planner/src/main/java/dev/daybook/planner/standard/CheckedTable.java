package dev.daybook.planner.standard;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.SourceTable;

/** A table that no loader has vetted, so that queries have to. */
public interface CheckedTable extends SourceTable {
    Dataset dataset();

    PeriodScheme scheme();
}
