package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops unused columns from both sides of an allocation, and stops splitting amounts whose parts nothing reads. */
final class ProjectAllocationTrimRule extends ProjectTrimRule<Allocation> {
    ProjectAllocationTrimRule(Algebra algebra) {
        super(Allocation.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Allocation allocation, ImmutableBitSet read) {
        Allocation.Shares shares = allocation.shares();
        return Terms.columnsOf(List.of(shares.match().condition(), shares.weight()))
                .union(ImmutableBitSet.of(amounts(allocation, read)));
    }

    @Override
    RelNode trim(Allocation allocation, ImmutableBitSet kept) {
        Allocation.Shares shares = allocation.shares();
        Rewriter moved = onto(kept);
        return algebra.allocate(
                algebra.narrow(allocation.getLeft(), kept.get(0, allocation.leftWidth())),
                algebra.narrow(
                        allocation.getRight(),
                        kept.get(allocation.leftWidth(), allocation.pairWidth()).shift(-allocation.leftWidth())),
                new Allocation.Shares(
                        shares.match()
                                .with(
                                        shares.match().guard(),
                                        moved.apply(shares.match().condition())),
                        shares.weightSite(),
                        moved.apply(shares.weight()),
                        amounts(allocation, kept).stream().map(kept::indexOf).toList()));
    }

    /** The amounts whose parts are among the columns. */
    private static List<Integer> amounts(Allocation allocation, ImmutableBitSet columns) {
        int first = allocation.pairWidth();
        return pick(
                allocation.shares().amounts(),
                columns.except(ImmutableBitSet.range(first)).shift(-first));
    }
}
