package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Numbering;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns before rows are numbered, and the numbering itself if no row id is wanted. */
final class ProjectNumberingTrimRule extends ProjectTrimRule<Numbering> {
    ProjectNumberingTrimRule(Algebra algebra) {
        super(Numbering.class, algebra);
    }

    @Override
    RelNode trim(Numbering numbering, ImmutableBitSet kept) {
        int number = numbering.getRowType().getFieldCount() - 1;
        RelNode input = algebra.narrow(numbering.getInput(), kept.clear(number));
        return kept.get(number) ? algebra.number(input) : input;
    }
}
