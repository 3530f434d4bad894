package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where lowering learns what is stored. */
public interface SourceCatalog {
    /**
     * Finds a dataset's schema, reading no rows. The table has the dataset's period columns: as text, dates or
     * timestamps in period mode, and as dates or timestamps in bitemporal mode.
     *
     * @param periods the dataset's own periods in the run, in period mode; else the run's period, if it has one.
     *     None in period mode asks for all periods
     * @throws DaybookException if the dataset cannot be found, or does not match its definition
     */
    SourceTable open(Dataset dataset, List<Period> periods);

    /**
     * Describes the registered dataset that a reference means, for {@link #open}; empty if it means a declared one.
     *
     * @param period the run's, or the one before it if the reference says so
     */
    default Optional<Dataset> registered(DatasetReference reference, @Nullable Period period) {
        return Optional.empty();
    }
}
