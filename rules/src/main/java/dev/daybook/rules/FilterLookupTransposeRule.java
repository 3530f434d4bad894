package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rewriter;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Moves below a lookup the terms that its guard also has. They drop only rows that it would not have looked up; any
 * other term could hide a missing or ambiguous match.
 */
final class FilterLookupTransposeRule extends PipelineRule {
    FilterLookupTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Lookup.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Lookup lookup = call.rel(1);
        Lookup.Match match = lookup.match();
        TermSplit split = TermSplit.infallible(terms(filter.getCondition()), terms(match.guard())::contains);
        if (split.moved().isEmpty()) {
            return null;
        }
        RexNode guard = Rewriter.assuming(expressions, split.moved()).apply(match.guard());
        RelNode left = algebra.filter(lookup.getLeft(), split.moved());
        return algebra.filter(
                algebra.lookup(left, lookup.getRight(), match.with(guard, match.condition())), split.kept());
    }
}
