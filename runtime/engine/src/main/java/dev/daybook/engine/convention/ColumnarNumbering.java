package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.planner.plan.Numbering;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

final class ColumnarNumbering extends Numbering implements ColumnarRel {
    ColumnarNumbering(RelTraitSet traits, RelNode input) {
        super(traits, input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarNumbering(traits, sole(inputs));
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        AtomicLong taken = new AtomicLong();
        ColumnarRel.implement(input, flow, worker -> {
            Operator.Receiver next = worker.receiver(downstream);
            return batch -> {
                long first = taken.getAndAdd(batch.size());
                List<Vector> columns = new ArrayList<>(batch.columns());
                columns.add(new LongVector(
                        LongStream.range(first, first + batch.size()).toArray(), null));
                next.accept(new Batch(batch.size(), columns));
            };
        });
    }
}
