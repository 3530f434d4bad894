package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import java.util.List;

/** Where lowering learns what is stored. */
public interface SourceCatalog {
    /**
     * Finds a dataset's schema, reading no rows. The table has the dataset's period columns: as text, dates or
     * timestamps in period mode, and as dates or timestamps in bitemporal mode.
     *
     * @param periods the dataset's own periods in the run, in period mode; else the run's period, if it has one
     * @throws DaybookException if the dataset cannot be found, or does not match its definition
     */
    SourceTable open(Dataset dataset, List<Period> periods);
}
