package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import java.util.List;

/**
 * A reference, as a plan resolved it.
 *
 * @param operation the one that reads it; 0 for the project's input
 * @param periods those read, in order; empty if all are, or if the run has no period
 */
public record DatasetRead(
        int operation, DatasetReference reference, Dataset dataset, List<Period> periods, SourceTable table) {}
