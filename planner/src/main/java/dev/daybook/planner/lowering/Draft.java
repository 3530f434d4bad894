package dev.daybook.planner.lowering;

import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Set;

/**
 * What can be told of an output's columns even if its project has faults.
 *
 * @param columns those that no fault touches
 * @param doubtfulNames columns and aliases that the faulty definitions would have introduced
 */
public record Draft(List<Column> columns, Set<String> doubtfulNames, int faults, List<DatasetRead> reads) {}
