package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.window.RereadWindow;
import dev.daybook.planner.plan.Rereading;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

final class ColumnarRereading extends Rereading implements ColumnarRel {
    ColumnarRereading(RelTraitSet traits, List<RelNode> inputs) {
        super(traits, inputs.get(0), inputs.get(1));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarRereading(traits, inputs);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        RereadWindow.implement(
                windowing(),
                rows -> ColumnarRel.implement(windowing().getInput(), flow, rows),
                rows -> ColumnarRel.implement(left, flow, rows),
                flow,
                downstream);
    }
}
