package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.window.HeldWindow;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;

final class ColumnarWindow extends Windowing implements ColumnarRel {
    ColumnarWindow(RelTraitSet traits, RelNode input, Window window, List<WindowCall> calls) {
        super(traits, input, window, calls);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarWindow(traits, sole(inputs), window(), calls());
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        HeldWindow.implement(this, rows -> ColumnarRel.implement(input, flow, rows), flow, downstream);
    }
}
