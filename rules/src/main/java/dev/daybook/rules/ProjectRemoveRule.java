package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Removes a projection that changes nothing, not even a name. */
final class ProjectRemoveRule extends PipelineRule {
    ProjectRemoveRule(Algebra algebra) {
        super(RuleConfig.matching(Project.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Project project = call.rel(0);
        RelDataType input = project.getInput().getRowType();
        return project.getRowType().equals(input) && RexUtil.isIdentity(project.getProjects(), input)
                ? project.getInput()
                : null;
    }
}
