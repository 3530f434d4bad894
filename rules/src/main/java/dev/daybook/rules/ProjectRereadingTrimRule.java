package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Rereading;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Leaves out of the second reading the columns that only the window needed. */
final class ProjectRereadingTrimRule extends ProjectTrimRule<Rereading> {
    ProjectRereadingTrimRule(Algebra algebra) {
        super(Rereading.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Rereading node, ImmutableBitSet read) {
        return ImmutableBitSet.range(
                node.getLeft().getRowType().getFieldCount(), node.getRowType().getFieldCount());
    }

    @Override
    RelNode trim(Rereading node, ImmutableBitSet kept) {
        return node.copy(
                node.getTraitSet(),
                List.of(algebra.narrow(node.getLeft(), kept.except(essential(node, kept))), node.getRight()));
    }
}
