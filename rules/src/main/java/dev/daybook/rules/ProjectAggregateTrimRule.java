package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;

/** Stops computing aggregates that nothing reads, and drops their arguments. */
final class ProjectAggregateTrimRule extends ProjectTrimRule<Aggregate> {
    ProjectAggregateTrimRule(Algebra algebra) {
        super(Aggregate.class, algebra);
    }

    @Override
    ImmutableBitSet essential(Aggregate aggregate, ImmutableBitSet read) {
        return ImmutableBitSet.range(aggregate.getGroupCount());
    }

    @Override
    RelNode trim(Aggregate aggregate, ImmutableBitSet kept) {
        ImmutableBitSet keptCalls = kept.except(essential(aggregate, kept)).shift(-aggregate.getGroupCount());
        List<AggregateCall> calls = pick(aggregate.getAggCallList(), keptCalls);
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        calls.forEach(call -> read.addAll(call.getArgList()));
        ImmutableBitSet inputs = read.build();
        return algebra.aggregate(
                algebra.narrow(aggregate.getInput(), inputs),
                ImmutableBitSet.of(aggregate.getGroupSet().asList().stream()
                        .map(inputs::indexOf)
                        .toList()),
                calls.stream()
                        .map(call -> call.withArgList(
                                call.getArgList().stream().map(inputs::indexOf).toList()))
                        .toList());
    }
}
