package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.lookup.LookupOperator;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Lookup;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Match;

final class ColumnarLookup extends Lookup implements ColumnarRel {
    private final Expressions expressions;

    ColumnarLookup(RelTraitSet traits, List<RelNode> inputs, Match match, Expressions expressions) {
        super(traits, inputs.get(0), inputs.get(1), match);
        this.expressions = expressions;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarLookup(traits, inputs, match(), expressions);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        LookupOperator operator = new LookupOperator(this, expressions, downstream);
        flow.prepare(() -> ColumnarRel.implement(right, flow, operator.rightSide()), operator::index);
        ColumnarRel.implement(left, flow, operator);
    }
}
