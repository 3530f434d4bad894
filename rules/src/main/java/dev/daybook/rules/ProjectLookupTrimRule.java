package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns from both sides of a lookup. The lookup stays, with all that it needs for its check. */
final class ProjectLookupTrimRule extends ProjectTrimRule<Lookup> {
    ProjectLookupTrimRule(Algebra algebra) {
        super(Lookup.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Lookup lookup, ImmutableBitSet read) {
        return Terms.columnsOf(List.of(lookup.match().guard(), lookup.match().condition()));
    }

    @Override
    RelNode trim(Lookup lookup, ImmutableBitSet kept) {
        ImmutableBitSet left = kept.get(0, lookup.leftWidth());
        ImmutableBitSet right = kept.except(left).shift(-lookup.leftWidth());
        Rewriter moved = onto(kept);
        Lookup.Match match = lookup.match();
        return algebra.lookup(
                algebra.narrow(lookup.getLeft(), left),
                algebra.narrow(lookup.getRight(), right),
                match.with(moved.apply(match.guard()), moved.apply(match.condition())));
    }
}
