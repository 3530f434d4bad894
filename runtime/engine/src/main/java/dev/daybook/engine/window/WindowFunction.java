package dev.daybook.engine.window;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.plan.WindowCall;

/** One call's result for all rows. Several threads fill it in, each for partitions of its own. */
interface WindowFunction {
    static WindowFunction of(WindowCall call, Batch input) {
        return switch (call.kind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE, PERCENT_RANK, CUME_DIST -> new Rankings(call, input.size());
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE, MIN, MAX -> new FetchedValues(call, input);
            case COUNT, SUM -> new FrameTotals(call, input.size());
        };
    }

    void compute(Partitions partitions);

    /** In the order of the input. */
    Vector result();
}
