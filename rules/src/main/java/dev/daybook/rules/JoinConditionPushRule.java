package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns the terms of a join's condition that read one input into a filter on it, unless the join keeps its unmatched rows. */
final class JoinConditionPushRule extends PipelineRule {
    JoinConditionPushRule(Algebra algebra) {
        super(RuleConfig.matching(Joining.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Joining join = call.rel(0);
        Joining.Match match = join.match();
        JoinSides sides = new JoinSides(algebra, join);
        List<RexNode> terms = new Conjuncts(expressions).factored(match.condition());
        TermSplit left =
                TermSplit.partition(terms, term -> !match.kind().keepsUnmatchedLeft() && sides.canMoveLeft(term));
        TermSplit right = TermSplit.partition(
                left.kept(), term -> !match.kind().keepsUnmatchedRight() && sides.canMoveRight(term));
        return right.kept().equals(terms(match.condition()))
                ? null
                : sides.filtered(left.moved(), right.moved(), match.withCondition(expressions.and(right.kept())));
    }
}
