package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Checking;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.jspecify.annotations.Nullable;

/** Removes what can yield no rows, unless it has a lookup to check. */
final class EmptyPruneRule extends PipelineRule {
    EmptyPruneRule(Algebra algebra) {
        super(RuleConfig.matching(RelNode.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        RelNode node = call.rel(0);
        if (node instanceof Union) {
            List<RelNode> inputs =
                    node.getInputs().stream().filter(input -> !isEmpty(input)).toList();
            if (inputs.size() == node.getInputs().size()) {
                return null;
            }
            return inputs.isEmpty() ? algebra.empty(node.getRowType()) : algebra.union(inputs);
        }
        boolean keepsNothing =
                node instanceof Filter filter && Terms.isNeverTrue(filter.getCondition()) && !Checking.occursIn(node);
        boolean getsNothing = (node instanceof Filter || node instanceof Project) && isEmpty(node.getInput(0));
        return keepsNothing || getsNothing ? algebra.empty(node.getRowType()) : null;
    }

    static boolean isEmpty(RelNode node) {
        return node.stripped() instanceof org.apache.calcite.rel.core.Values values
                && values.getTuples().isEmpty();
    }
}
