package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns the terms of a lookup's condition that read only the looked-up dataset into a filter on it. */
final class LookupConditionPushRule extends PipelineRule {
    LookupConditionPushRule(Algebra algebra) {
        super(RuleConfig.matching(Lookup.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Lookup lookup = call.rel(0);
        Lookup.Match match = lookup.match();
        int leftWidth = lookup.leftWidth();
        TermSplit split = TermSplit.infallible(
                terms(match.condition()), term -> Terms.columnsOf(term).nextSetBit(0) >= leftWidth);
        if (split.moved().isEmpty()) {
            return null;
        }
        List<RexNode> moved =
                Rewriter.moving(expressions, column -> column - leftWidth).apply(split.moved());
        return algebra.lookup(
                lookup.getLeft(),
                algebra.filter(lookup.getRight(), moved),
                match.with(match.guard(), expressions.and(split.kept())));
    }
}
