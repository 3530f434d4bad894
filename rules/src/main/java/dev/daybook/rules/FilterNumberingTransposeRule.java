package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Numbering;
import dev.daybook.planner.plan.Terms;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.jspecify.annotations.Nullable;

/** Filters rows before they are numbered, unless the filter reads the number. */
final class FilterNumberingTransposeRule extends PipelineRule {
    FilterNumberingTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Numbering.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        RelNode input = call.<Numbering>rel(1).getInput();
        int number = input.getRowType().getFieldCount();
        TermSplit split = TermSplit.of(
                terms(filter.getCondition()), term -> !Terms.columnsOf(term).get(number));
        return split.moved().isEmpty()
                ? null
                : algebra.filter(algebra.number(algebra.filter(input, split.moved())), split.kept());
    }
}
