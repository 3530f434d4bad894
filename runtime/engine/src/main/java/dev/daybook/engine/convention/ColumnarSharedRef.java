package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.planner.plan.SharedRef;

final class ColumnarSharedRef extends SharedRef implements ColumnarRel {
    ColumnarSharedRef(SharedRef logical) {
        super(logical.getCluster(), ColumnarRel.traitsFor(logical), logical.sharedId(), logical.getRowType());
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        flow.read(sharedId(), getRowType().getFieldNames(), downstream);
    }
}
