package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.SharedRef;
import java.util.function.Consumer;

final class ColumnarSharedRef extends SharedRef implements ColumnarRel {
    ColumnarSharedRef(SharedRef logical) {
        super(logical.getCluster(), ColumnarRel.traitsFor(logical), logical.sharedId(), logical.getRowType());
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        Consumer<Operator> read = reader -> flow.read(sharedId(), getRowType().getFieldNames(), reader);
        if (flow.isEarly(sharedId())) {
            ColumnarSpool.implement(Algebra.columns(this), read, flow, downstream);
        } else {
            read.accept(downstream);
        }
    }
}
