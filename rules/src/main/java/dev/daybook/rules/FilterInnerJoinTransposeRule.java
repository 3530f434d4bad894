package dev.daybook.rules;

import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Gives each term of a filter to an input of an inner join or to its condition, and each input what the terms imply of it. */
final class FilterInnerJoinTransposeRule extends PipelineRule {
    FilterInnerJoinTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Joining.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Joining join = call.rel(1);
        if (join.match().kind() != Joining.Kind.INNER) {
            return null;
        }
        Conjuncts conjuncts = new Conjuncts(expressions);
        // An equality that can fail, such as a.month = b.month + 1, is still better than a cross product.
        TermSplit split = TermSplit.partition(
                conjuncts.factored(filter.getCondition()), term -> !Failures.canFail(term) || JoinGraph.isKey(term));
        if (split.moved().isEmpty()) {
            return null;
        }
        JoinSides sides = new JoinSides(algebra, join);
        List<RexNode> all = new ArrayList<>(terms(join.match().condition()));
        all.addAll(split.moved());
        List<RexNode> condition = all.stream()
                .filter(term -> !sides.canMoveLeft(term) && !sides.canMoveRight(term))
                .toList();
        all.addAll(conjuncts.weakenedTo(sides.leftColumns(), split.moved()));
        all.addAll(conjuncts.weakenedTo(sides.rightColumns(), split.moved()));
        all.addAll(conjuncts.restated(all, all));
        return algebra.filter(
                sides.filtered(all, all, join.match().withCondition(expressions.and(condition))), split.kept());
    }
}
