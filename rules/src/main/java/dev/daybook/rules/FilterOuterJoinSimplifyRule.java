package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Stops an outer join from keeping unmatched rows that the filter above it drops anyway. */
final class FilterOuterJoinSimplifyRule extends PipelineRule {
    FilterOuterJoinSimplifyRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Joining.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Joining join = call.rel(1);
        Joining.Kind kind = join.match().kind();
        if (kind != Joining.Kind.LEFT && kind != Joining.Kind.RIGHT && kind != Joining.Kind.FULL) {
            return null;
        }
        JoinSides sides = new JoinSides(algebra, join);
        Conjuncts conjuncts = new Conjuncts(expressions);
        List<RexNode> terms = terms(filter.getCondition());
        boolean left = kind.keepsUnmatchedLeft() && !conjuncts.rejectNulls(terms, sides.rightColumns());
        boolean right = kind.keepsUnmatchedRight() && !conjuncts.rejectNulls(terms, sides.leftColumns());
        Joining.Kind simpler = left
                ? (right ? Joining.Kind.FULL : Joining.Kind.LEFT)
                : (right ? Joining.Kind.RIGHT : Joining.Kind.INNER);
        return simpler == kind
                ? null
                : algebra.filter(
                        algebra.join(
                                join.getLeft(),
                                join.getRight(),
                                simpler,
                                join.match().condition(),
                                join.match().site()),
                        terms);
    }
}
