package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Drops unused columns from both inputs of a join. */
final class ProjectJoinTrimRule extends PipelineRule {
    ProjectJoinTrimRule(Algebra algebra) {
        super(RuleConfig.matching(Project.class, Joining.class), algebra);
    }

    @Override
    @Nullable RelNode rewrite(RelOptRuleCall call) {
        Project project = call.rel(0);
        Joining join = call.rel(1);
        Joining.Match match = join.match();
        int leftWidth = join.leftWidth();
        int width = leftWidth + join.getRight().getRowType().getFieldCount();
        int first = match.kind().yieldsLeftColumns() ? 0 : leftWidth;
        int end = match.kind().yieldsRightColumns() ? width : leftWidth;
        ImmutableBitSet read = Terms.columnsOf(project.getProjects()).shift(first).get(first, end);
        ImmutableBitSet kept = read.union(Terms.columnsOf(List.of(match.condition(), match.test())));
        if (kept.cardinality() == width) {
            return null;
        }
        ImmutableBitSet left = kept.get(0, leftWidth);
        RelNode trimmed = algebra.join(
                algebra.narrow(join.getLeft(), left),
                algebra.narrow(join.getRight(), kept.except(left).shift(-leftWidth)),
                match.rewritten(Rewriter.moving(expressions, kept::indexOf)));
        // A column's new position is the number of those kept before it, which also holds for a mark.
        Rewriter moved = Rewriter.moving(expressions, column -> kept.get(first, first + column).cardinality());
        return algebra.project(trimmed, moved.apply(project.getProjects()), project.getRowType().getFieldNames());
    }
}
