package dev.daybook.sql;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.ResultStream;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan's result, which holds on to the versions that it reads until it ends. */
final class RunningQuery implements QueryResult {
    private final List<Column> columns;
    private final Moment moment;
    private final ResultStream stream;

    RunningQuery(List<Column> columns, Plan columnar, Moment moment) {
        this.columns = columns;
        this.moment = moment;
        this.stream = ResultStream.start(
                sink -> ColumnarPlans.dataflow(columnar, (tree, flow) -> sink), Execution.defaultThreads());
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = null;
        try {
            batch = stream.next();
            return batch;
        } finally {
            if (batch == null) {
                moment.close();
            }
        }
    }

    @Override
    public void cancel() {
        stream.cancel();
        moment.close();
    }

    @Override
    public void close() {
        cancel();
    }
}
