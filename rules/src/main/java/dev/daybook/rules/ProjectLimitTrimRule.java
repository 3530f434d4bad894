package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Limit;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns before a limit, and so before the sort below it. */
final class ProjectLimitTrimRule extends ProjectTrimRule<Limit> {
    ProjectLimitTrimRule(Algebra algebra) {
        super(Limit.class, algebra);
    }

    @Override
    RelNode trim(Limit limit, ImmutableBitSet kept) {
        return algebra.limit(algebra.narrow(limit.getInput(), kept), limit.offset(), limit.fetch());
    }
}
