package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Rebuilds the node below a projection without the columns that neither of them needs. */
abstract class ProjectTrimRule<N extends RelNode> extends PipelineRule {
    private final Class<N> nodeClass;

    ProjectTrimRule(Class<N> nodeClass, Algebra algebra) {
        super(RuleConfig.matching(Project.class, nodeClass), algebra);
        this.nodeClass = nodeClass;
    }

    /** The node's own columns that it cannot do without, if the given ones are read above it. */
    ImmutableBitSet essential(N node, ImmutableBitSet read) {
        return ImmutableBitSet.of();
    }

    /** The node with only the given columns, in their old order. */
    abstract RelNode trim(N node, ImmutableBitSet kept);

    @Override
    final @Nullable RelNode rewrite(RelOptRuleCall call) {
        Project project = call.rel(0);
        N node = nodeClass.cast(call.rel(1));
        ImmutableBitSet read = Terms.columnsOf(project.getProjects());
        ImmutableBitSet kept = read.union(essential(node, read));
        if (kept.cardinality() == node.getRowType().getFieldCount()) {
            return null;
        }
        return algebra.project(
                trim(node, kept),
                onto(kept).apply(project.getProjects()),
                project.getRowType().getFieldNames());
    }

    /** Rewrites expressions for an input that has only the given columns left. */
    final Rewriter onto(ImmutableBitSet kept) {
        return Rewriter.moving(expressions, kept::indexOf);
    }

    static <T> List<T> pick(List<T> all, ImmutableBitSet kept) {
        return kept.asList().stream().map(all::get).toList();
    }
}
