package dev.daybook.engine.convention;

import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

final class ColumnarFilter extends Filter implements ColumnarRel {
    ColumnarFilter(RelTraitSet traits, RelNode input, RexNode condition) {
        super(input.getCluster(), traits, input, condition);
    }

    @Override
    public Filter copy(RelTraitSet traits, RelNode newInput, RexNode newCondition) {
        return new ColumnarFilter(traits, newInput, newCondition);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        ColumnarRel.implement(input, flow, worker -> {
            Condition compiled = new Condition(condition);
            Operator.Receiver next = worker.receiver(downstream);
            return batch -> {
                int[] rows = compiled.select(batch);
                if (rows.length > 0) {
                    next.accept(rows.length == batch.size() ? batch : batch.take(rows));
                }
            };
        });
    }
}
