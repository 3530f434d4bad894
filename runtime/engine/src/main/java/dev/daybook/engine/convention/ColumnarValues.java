package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Values;

final class ColumnarValues extends Values implements ColumnarRel {
    ColumnarValues(Values logical) {
        super(logical.getCluster(), logical.getRowType(), logical.getTuples(), ColumnarRel.traitsFor(logical));
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        List<Vector> columns = new ArrayList<>();
        for (Column column : Algebra.columns(this)) {
            VectorBuilder values = new VectorBuilder(column.type(), tuples.size());
            tuples.forEach(tuple -> values.add(Literals.value(tuple.get(columns.size()))));
            columns.add(values.build());
        }
        Batch all = new Batch(tuples.size(), columns);
        flow.addStage(workers -> Task.covering(all.size(), workers, all::take), downstream);
    }
}
