package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/** Joins two filters into one. A term that is not TRUE beats an error in another, so the lower one still guards. */
final class FilterMergeRule extends PipelineRule {
    FilterMergeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Filter.class), algebra);
    }

    @Override
    RelNode rewrite(RelOptRuleCall call) {
        Filter upper = call.rel(0);
        Filter lower = call.rel(1);
        return algebra.filter(lower.getInput(), List.of(lower.getCondition(), upper.getCondition()));
    }
}
