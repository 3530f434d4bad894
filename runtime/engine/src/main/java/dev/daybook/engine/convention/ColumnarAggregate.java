package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.group.Grouping;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.ColumnType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelFieldCollation;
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
        OptionalLong rows = onlyCountsRows() ? knownRows(input) : OptionalLong.empty();
        if (rows.isPresent()) {
            Batch counts = new Batch(
                    1,
                    Collections.nCopies(aggCalls.size(), ConstantVector.of(ColumnType.INTEGER, rows.getAsLong(), 1)));
            flow.addStage(workers -> Task.covering(1, workers, counts::take), downstream);
            return;
        }
        Grouping grouping = feed(flow);
        flow.addStage(grouping, downstream);
        flow.addStep(grouping::release);
    }

    /** Adds the stages that fill the groups. */
    Grouping feed(Dataflow flow) {
        Grouping grouping = new Grouping(Algebra.columns(input), groupSet.asList(), aggCalls, flow.memory());
        List<RelFieldCollation> extremes =
                aggCalls.stream().flatMap(call -> orderOfExtreme(call).stream()).toList();
        boolean onlyExtremes = groupSet.isEmpty() && !extremes.isEmpty() && extremes.size() == aggCalls.size();
        ColumnarRel.implement(onlyExtremes ? Thresholds.narrow(input, extremes, 1, flow) : input, flow, grouping);
        return grouping;
    }

    private boolean onlyCountsRows() {
        return groupSet.isEmpty()
                && aggCalls.stream().allMatch(call -> call.getArgList().isEmpty());
    }

    private static OptionalLong knownRows(RelNode node) {
        if (node instanceof ColumnarProject project && project.getProjects().isEmpty()) {
            return knownRows(project.getInput());
        }
        return node instanceof ColumnarScan scan && scan.request().columns().isEmpty()
                ? scan.plan().knownRows()
                : OptionalLong.empty();
    }

    /** The order in which a MIN or MAX is the first row. */
    private static Optional<RelFieldCollation> orderOfExtreme(AggregateCall call) {
        AggregateFunction function = ((AggregateOperator) call.getAggregation()).function();
        return function == AggregateFunction.MIN || function == AggregateFunction.MAX
                ? Optional.of(new RelFieldCollation(
                        call.getArgList().get(0),
                        function == AggregateFunction.MAX
                                ? RelFieldCollation.Direction.DESCENDING
                                : RelFieldCollation.Direction.ASCENDING,
                        RelFieldCollation.NullDirection.LAST))
                : Optional.empty();
    }
}
