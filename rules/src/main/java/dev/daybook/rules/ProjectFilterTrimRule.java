package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns before a filter. */
final class ProjectFilterTrimRule extends ProjectTrimRule<Filter> {
    ProjectFilterTrimRule(Algebra algebra) {
        super(Filter.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Filter filter, ImmutableBitSet read) {
        return Terms.columnsOf(filter.getCondition());
    }

    @Override
    RelNode trim(Filter filter, ImmutableBitSet kept) {
        return algebra.filter(
                algebra.narrow(filter.getInput(), kept), onto(kept).apply(filter.getCondition()));
    }
}
