package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.SharedRef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Asks an earlier tree for only the columns that are read. */
final class ProjectIntoSharedRefRule extends ProjectTrimRule<SharedRef> {
    ProjectIntoSharedRefRule(Algebra algebra) {
        super(SharedRef.class, algebra);
    }

    @Override
    RelNode trim(SharedRef ref, ImmutableBitSet kept) {
        return algebra.sharedRef(ref.sharedId(), algebra.narrow(ref, kept).getRowType());
    }
}
