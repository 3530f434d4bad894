package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.Windowing;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Moves below a window the terms on its partition keys, which drop whole partitions and so change no result. */
final class FilterWindowTransposeRule extends PipelineRule {
    FilterWindowTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Windowing.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Windowing windowing = call.rel(1);
        ImmutableBitSet keys =
                TermSplit.withoutDoubles(windowing, windowing.window().partition());
        TermSplit split = TermSplit.of(terms(filter.getCondition()), term -> keys.contains(Terms.columnsOf(term)));
        if (split.moved().isEmpty()) {
            return null;
        }
        return algebra.filter(
                algebra.window(
                        algebra.filter(windowing.getInput(), split.moved()), windowing.window(), windowing.calls()),
                split.kept());
    }
}
