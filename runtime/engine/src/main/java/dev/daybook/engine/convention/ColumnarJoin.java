package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.join.JoinOperator;
import dev.daybook.engine.lookup.MatchKeys;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Joining;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;

final class ColumnarJoin extends Joining implements ColumnarRel {
    private final Expressions expressions;

    ColumnarJoin(RelTraitSet traits, List<RelNode> inputs, Match match, Expressions expressions) {
        super(traits, inputs.get(0), inputs.get(1), match);
        this.expressions = expressions;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarJoin(traits, inputs, match(), expressions);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        JoinOperator operator = new JoinOperator(this, expressions, downstream);
        flow.prepare(() -> ColumnarRel.implement(right, flow, operator.rightSide()), operator::index);
        if (!match().kind().keepsUnmatchedLeft()) {
            MatchKeys keys = keys();
            for (int key : ImmutableBitSet.range(keys.left().size()).except(keys.nullSafe())) {
                if (keys.left().get(key) instanceof RexInputRef ref) {
                    ScanColumn.behind(left, ref.getIndex())
                            .forEach(target ->
                                    flow.addSieve(target.scan().plan(), () -> operator.sieve(key, target.column())));
                }
            }
        }
        ColumnarRel.implement(left, flow, operator);
        if (JoinOperator.tracksRight(match().kind())) {
            flow.addStage(operator::remainder, downstream);
        }
    }

    MatchKeys keys() {
        return MatchKeys.of(match().condition(), leftWidth(), match().site(), expressions);
    }
}
