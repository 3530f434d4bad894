package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns before a sort, which would hold them in memory. */
final class ProjectSortTrimRule extends ProjectTrimRule<Sort> {
    ProjectSortTrimRule(Algebra algebra) {
        super(Sort.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Sort sort, ImmutableBitSet read) {
        return ImmutableBitSet.of(sort.getCollation().getKeys());
    }

    @Override
    RelNode trim(Sort sort, ImmutableBitSet kept) {
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations().stream()
                .map(key -> key.withFieldIndex(kept.indexOf(key.getFieldIndex())))
                .toList();
        return sort.copy(sort.getTraitSet(), algebra.narrow(sort.getInput(), kept), RelCollations.of(keys));
    }
}
