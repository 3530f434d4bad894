package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.lookup.AllocationOperator;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Allocation;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

final class ColumnarAllocation extends Allocation implements ColumnarRel {
    private final Expressions expressions;

    ColumnarAllocation(RelTraitSet traits, List<RelNode> inputs, Shares shares, Expressions expressions) {
        super(traits, inputs.get(0), inputs.get(1), shares);
        this.expressions = expressions;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarAllocation(traits, inputs, shares(), expressions);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        AllocationOperator operator = new AllocationOperator(this, expressions, downstream);
        flow.prepare(() -> ColumnarRel.implement(right, flow, operator.rightSide()), operator::index);
        ColumnarRel.implement(left, flow, operator);
    }
}
