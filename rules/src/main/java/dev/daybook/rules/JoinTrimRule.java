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

/** Drops from both sides of a join the columns that neither it nor a projection above it reads. */
final class JoinTrimRule extends PipelineRule {
    private final boolean projected;

    /** Without a projection, there may still be a side whose columns the join does not yield. */
    JoinTrimRule(Algebra algebra, boolean projected) {
        super(
                projected
                        ? RuleConfig.matching(Project.class, Joining.class).withDescription("ProjectJoinTrimRule")
                        : RuleConfig.matching(Joining.class),
                algebra);
        this.projected = projected;
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Joining join = call.rel(projected ? 1 : 0);
        Project project = projected ? call.rel(0) : null;
        Joining.Match match = join.match();
        int leftWidth = join.leftWidth();
        int width = leftWidth + join.getRight().getRowType().getFieldCount();
        int first = match.kind().yieldsLeftColumns() ? 0 : leftWidth;
        int end = match.kind().yieldsRightColumns() ? width : leftWidth;
        ImmutableBitSet yielded = ImmutableBitSet.range(first, end);
        ImmutableBitSet kept = (project == null
                        ? yielded
                        : Terms.columnsOf(project.getProjects()).shift(first).intersect(yielded))
                .union(Terms.columnsOf(List.of(match.condition(), match.test())));
        if (kept.cardinality() == width) {
            return null;
        }
        ImmutableBitSet left = kept.get(0, leftWidth);
        RelNode trimmed = algebra.join(
                algebra.narrow(join.getLeft(), left),
                algebra.narrow(join.getRight(), kept.except(left).shift(-leftWidth)),
                match.rewritten(Rewriter.moving(expressions, kept::indexOf)));
        if (project == null) {
            return trimmed;
        }
        ImmutableBitSet remaining = kept.intersect(yielded).set(end).shift(-first);
        return algebra.project(
                trimmed,
                Rewriter.moving(expressions, remaining::indexOf).apply(project.getProjects()),
                project.getRowType().getFieldNames());
    }
}
