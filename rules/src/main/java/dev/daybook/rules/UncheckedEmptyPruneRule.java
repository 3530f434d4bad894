package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Checking;
import dev.daybook.planner.plan.Terms;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.jspecify.annotations.Nullable;

/** Removes what can yield no rows, even if it has a lookup to check. */
final class UncheckedEmptyPruneRule extends PipelineRule {
    UncheckedEmptyPruneRule(Algebra algebra) {
        super(RuleConfig.matching(RelNode.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        RelNode node = call.rel(0);
        boolean keepsNothing = node instanceof Filter filter
                && terms(filter.getCondition()).stream().anyMatch(Terms::isNeverTrue);
        boolean needsRows = node instanceof Aggregate aggregate
                ? aggregate.getGroupCount() > 0
                : node instanceof Checking || node instanceof SingleRel;
        return keepsNothing || (needsRows && EmptyPruneRule.isEmpty(node.getInput(0)))
                ? algebra.empty(node.getRowType())
                : null;
    }
}
