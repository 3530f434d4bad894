package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rewriter;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Moves a filter below a projection, and simplifies the projection for the rows that remain. A term stays above if it
 * would repeat much of the projection's work; otherwise a chain of updates would multiply its size at every step.
 */
class FilterProjectTransposeRule extends PipelineRule {
    private static final int MAX_GROWTH = 32;
    private static final int MAX_GROWN_SIZE = 128;

    FilterProjectTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Project.class), algebra);
    }

    /** Whether to move a term, which becomes {@code expanded} on the projection's input. */
    boolean shouldMove(RexNode term, RexNode expanded) {
        return expanded.nodeCount()
                <= Math.max(term.nodeCount(), Math.min(term.nodeCount() + MAX_GROWTH, MAX_GROWN_SIZE));
    }

    @Override
    final @Nullable RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Project project = call.rel(1);
        Rewriter expand = Rewriter.substituting(expressions, project.getProjects()::get);
        List<RexNode> terms = terms(filter.getCondition());
        TermSplit split = TermSplit.of(terms, term -> shouldMove(term, expand.apply(term)));
        if (split.moved().isEmpty()) {
            return null;
        }
        List<RexNode> moved = terms(expressions.and(expand.apply(split.moved())));
        List<RexNode> values = Rewriter.assuming(expressions, moved).apply(project.getProjects());
        RelNode projected = algebra.project(
                algebra.filter(project.getInput(), moved),
                values,
                project.getRowType().getFieldNames());
        return algebra.filter(projected, split.kept());
    }
}
