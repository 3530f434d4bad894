package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Moves below an aggregate the terms that read only its keys. A total has none, and keeps its row whatever its input. */
final class FilterAggregateTransposeRule extends PipelineRule {
    FilterAggregateTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Aggregate.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Aggregate aggregate = call.rel(1);
        ImmutableBitSet keys =
                TermSplit.withoutDoubles(aggregate, ImmutableIntList.identity(aggregate.getGroupCount()));
        TermSplit split = TermSplit.of(
                terms(filter.getCondition()),
                term -> aggregate.getGroupCount() > 0 && keys.contains(Terms.columnsOf(term)));
        if (split.moved().isEmpty()) {
            return null;
        }
        RelNode rows = algebra.filter(
                aggregate.getInput(),
                Rewriter.moving(expressions, aggregate.getGroupSet()::nth).apply(split.moved()));
        return algebra.filter(
                algebra.aggregate(rows, aggregate.getGroupSet(), aggregate.getAggCallList()), split.kept());
    }
}
