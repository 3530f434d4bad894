package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.group.Grouping;
import dev.daybook.planner.plan.Algebra;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

final class ColumnarAggregate extends Aggregate implements ColumnarRel {
    ColumnarAggregate(RelTraitSet traits, RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
        super(input.getCluster(), traits, List.of(), input, keys, null, calls);
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode newInput,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> keySets,
            List<AggregateCall> calls) {
        return new ColumnarAggregate(traits, newInput, keys, calls);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        Grouping grouping = feed(flow);
        flow.addStage(grouping, downstream);
        flow.addStep(grouping::release);
    }

    /** Adds the stages that fill the groups. */
    Grouping feed(Dataflow flow) {
        Grouping grouping = new Grouping(Algebra.columns(input), groupSet.asList(), aggCalls, flow.memory());
        ColumnarRel.implement(input, flow, grouping);
        return grouping;
    }
}
