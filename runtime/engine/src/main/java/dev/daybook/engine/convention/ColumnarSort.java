package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.group.Grouping;
import dev.daybook.engine.sort.RowOrder;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.plan.Algebra;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

final class ColumnarSort extends Sort implements ColumnarRel {
    ColumnarSort(RelTraitSet traits, RelNode input, RelCollation collation) {
        super(input.getCluster(), traits, input, collation);
    }

    @Override
    public Sort copy(
            RelTraitSet traits,
            RelNode newInput,
            RelCollation newCollation,
            @Nullable RexNode newOffset,
            @Nullable RexNode newFetch) {
        return new ColumnarSort(traits, newInput, newCollation);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        if (input instanceof ColumnarAggregate groups) {
            // They are in memory already.
            Grouping grouping = groups.feed(flow);
            flow.addStage(sorted(grouping::result), downstream);
            flow.addStep(grouping::release);
        } else {
            RowStore store = new RowStore(Algebra.columns(input));
            ColumnarRel.implement(input, flow, store);
            flow.addStage(sorted(store::drain), downstream);
            flow.addStep(store::release);
        }
    }

    private Source sorted(Supplier<Batch> collected) {
        return workers -> {
            Batch all = collected.get();
            int[] order = RowOrder.of(all, collation.getFieldCollations());
            return Task.covering(all.size(), workers, rows -> all.take(Gather.ints(order, rows)));
        };
    }
}
