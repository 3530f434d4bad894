package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Union;

/** Filters each input of a union, in place of its result. */
final class FilterUnionTransposeRule extends PipelineRule {
    FilterUnionTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Union.class), algebra);
    }

    @Override
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Union union = call.rel(1);
        return algebra.union(union.getInputs().stream()
                .map(input -> algebra.filter(input, filter.getCondition()))
                .toList());
    }
}
