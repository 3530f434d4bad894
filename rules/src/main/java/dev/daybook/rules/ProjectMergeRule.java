package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Joins two projections into one, unless that would compute something twice or make an expression large. */
final class ProjectMergeRule extends PipelineRule {
    private static final int MAX_MERGED_SIZE = 64;

    ProjectMergeRule(Algebra algebra) {
        super(RuleConfig.matching(Project.class, Project.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Project upper = call.rel(0);
        Project lower = call.rel(1);
        Set<Integer> computed = new HashSet<>();
        for (RexNode value : upper.getProjects()) {
            int size = value.nodeCount();
            if (value instanceof RexCall && size > MAX_MERGED_SIZE) {
                if (Terms.columnsOf(value).asList().stream()
                        .anyMatch(column -> lower.getProjects().get(column) instanceof RexCall)) {
                    return null;
                }
            } else if (!readsEachOnce(value, lower.getProjects(), computed, value instanceof RexInputRef)) {
                return null;
            }
        }
        List<RexNode> merged =
                Rewriter.substituting(expressions, lower.getProjects()::get).apply(upper.getProjects());
        return algebra.project(lower.getInput(), merged, upper.getRowType().getFieldNames());
    }

    /** Notes the computed columns that {@code node} reads; false if one was read before, or is large and would be nested. */
    private static boolean readsEachOnce(RexNode node, List<RexNode> columns, Set<Integer> computed, boolean whole) {
        if (node instanceof RexInputRef ref && columns.get(ref.getIndex()) instanceof RexCall value) {
            return computed.add(ref.getIndex()) && (whole || value.nodeCount() <= MAX_MERGED_SIZE);
        }
        return Terms.operands(node).stream().allMatch(operand -> readsEachOnce(operand, columns, computed, false));
    }
}
