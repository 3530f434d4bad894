package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/**
 * Names a dataset: at the pinned version, or else at its highest active one.
 *
 * @param allowEmpty whether it may have no rows in a period that is read, or not be registered yet
 */
public record DatasetReference(
        Text datasetId, @Nullable Integer version, AsOf asOf, PeriodWindow window, boolean allowEmpty) {
    /** Reads the run's own period. */
    public DatasetReference(Text datasetId, @Nullable Integer version, AsOf asOf) {
        this(datasetId, version, asOf, PeriodWindow.CURRENT, false);
    }
}
