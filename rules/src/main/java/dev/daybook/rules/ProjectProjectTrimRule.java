package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;

/** Stops computing values that the projection above does not read. */
final class ProjectProjectTrimRule extends ProjectTrimRule<Project> {
    ProjectProjectTrimRule(Algebra algebra) {
        super(Project.class, algebra);
    }

    @Override
    RelNode trim(Project project, ImmutableBitSet kept) {
        return algebra.project(
                project.getInput(),
                pick(project.getProjects(), kept),
                pick(project.getRowType().getFieldNames(), kept));
    }
}
