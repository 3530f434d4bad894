package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Collects the aggregates that an aggregation's expressions use. */
public interface AggregateSink {
    /**
     * Returns what stands for the aggregate's result beside the group's keys.
     *
     * @param argument an expression on the rows; null for {@code COUNT(*)}
     */
    RexNode add(AggregateFunction function, boolean distinct, @Nullable RexNode argument, Site site);
}
