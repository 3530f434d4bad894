package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns from each input of a union. */
final class ProjectUnionTrimRule extends ProjectTrimRule<Union> {
    ProjectUnionTrimRule(Algebra algebra) {
        super(Union.class, algebra);
    }

    @Override
    RelNode trim(Union union, ImmutableBitSet kept) {
        return algebra.union(union.getInputs().stream()
                .map(input -> algebra.narrow(input, kept))
                .toList());
    }
}
