package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Moves a filter's terms to the input whose rows any other than an inner join keeps whole. From the left, they also tell which
 * right rows can still match.
 */
final class FilterOuterJoinTransposeRule extends PipelineRule {
    FilterOuterJoinTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Joining.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Joining join = call.rel(1);
        JoinSides sides = new JoinSides(algebra, join);
        Conjuncts conjuncts = new Conjuncts(expressions);
        Joining.Kind kind = join.match().kind();
        TermSplit split = TermSplit.partition(conjuncts.factored(filter.getCondition()), term -> switch (kind) {
            case LEFT, SINGLE, SEMI, ANTI, MARK -> sides.canMoveLeft(term);
            case RIGHT -> sides.canMoveRight(term);
            case INNER, FULL, RIGHT_SEMI, RIGHT_ANTI -> false;
        });
        if (split.moved().isEmpty()) {
            return null;
        }
        List<RexNode> implied =
                conjuncts.restated(split.moved(), terms(join.match().condition()));
        return algebra.filter(
                kind == Joining.Kind.RIGHT
                        ? sides.filtered(implied, split.moved(), join.match())
                        : sides.filtered(split.moved(), implied, join.match()),
                split.kept());
    }
}
