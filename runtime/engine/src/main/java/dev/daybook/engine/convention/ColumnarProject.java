package dev.daybook.engine.convention;

import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.StoredRows;
import dev.daybook.planner.plan.AlikeNamedProject;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

final class ColumnarProject extends AlikeNamedProject implements ColumnarRel {
    ColumnarProject(RelTraitSet traits, RelNode input, List<RexNode> values, RelDataType rowType) {
        super(traits, input, values, rowType);
    }

    @Override
    public ColumnarProject copy(RelTraitSet traits, RelNode newInput, List<RexNode> values, RelDataType newRowType) {
        return new ColumnarProject(traits, newInput, values, newRowType);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        List<Integer> origins = exps.stream()
                .map(value -> value instanceof RexInputRef ref ? ref.getIndex() : -1)
                .toList();
        ImmutableBitSet read =
                Terms.columnsOf(exps.stream().filter(RexCall.class::isInstance).toList());
        ColumnarRel.implement(input, flow, worker -> {
            Projection compiled = new Projection(exps);
            Operator.Receiver next = worker.receiver(downstream);
            return StoredRows.passing(batch -> next.accept(compiled.apply(batch)), next, origins, read);
        });
    }
}
