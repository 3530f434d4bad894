package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;

/** Filters rows before they are sorted. A limit is a node of its own, which no filter passes. */
final class FilterSortTransposeRule extends PipelineRule {
    FilterSortTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Sort.class), algebra);
    }

    @Override
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Sort sort = call.rel(1);
        return algebra.sort(
                algebra.filter(sort.getInput(), filter.getCondition()),
                sort.getCollation().getFieldCollations());
    }
}
