package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Stops computing window functions that nothing reads, and drops unused columns before the window. */
final class ProjectWindowTrimRule extends PipelineRule {
    ProjectWindowTrimRule(Algebra algebra) {
        super(RuleConfig.matching(Project.class, Windowing.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Project project = call.rel(0);
        Windowing windowing = call.rel(1);
        int width = windowing.inputWidth();
        ImmutableBitSet used = Terms.columnsOf(project.getProjects());
        List<WindowCall> calls = ProjectTrimRule.pick(
                windowing.calls(), used.except(ImmutableBitSet.range(width)).shift(-width));
        ImmutableBitSet kept = calls.isEmpty()
                ? used
                : used.union(
                        ((Windowing) algebra.window(windowing.getInput(), windowing.window(), calls)).columnsRead());
        if (kept.cardinality() == windowing.getRowType().getFieldCount()) {
            return null;
        }
        RelNode trimmed = algebra.window(
                algebra.narrow(windowing.getInput(), kept.get(0, width)),
                windowing.window().moved(kept::indexOf),
                calls.stream().map(each -> each.moved(kept::indexOf)).toList());
        return algebra.project(
                trimmed,
                Rewriter.moving(expressions, kept::indexOf).apply(project.getProjects()),
                project.getRowType().getFieldNames());
    }
}
