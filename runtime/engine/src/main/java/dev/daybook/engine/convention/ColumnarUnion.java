package dev.daybook.engine.convention;

import static com.google.common.base.Preconditions.checkArgument;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;

final class ColumnarUnion extends Union implements ColumnarRel {
    ColumnarUnion(RelTraitSet traits, List<RelNode> inputs) {
        super(inputs.get(0).getCluster(), traits, List.of(), inputs, true);
    }

    @Override
    public SetOp copy(RelTraitSet traits, List<RelNode> newInputs, boolean newAll) {
        checkArgument(newAll, "a columnar union keeps duplicates");
        return new ColumnarUnion(traits, newInputs);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        inputs.forEach(input -> ColumnarRel.implement(input, flow, downstream));
    }
}
