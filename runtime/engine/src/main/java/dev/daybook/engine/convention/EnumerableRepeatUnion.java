package dev.daybook.engine.convention;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.enumerable.RepeatUnion;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.PreviousRound;
import dev.daybook.planner.plan.Recursion;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** Calcite's Enumerable operator, between columnar ones. What is the same in every round is computed once, and held. */
final class EnumerableRepeatUnion extends Recursion implements ColumnarRel {
    EnumerableRepeatUnion(RelTraitSet traits, List<RelNode> inputs, Rounds rounds) {
        super(traits, inputs.get(0), inputs.get(1), rounds);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new EnumerableRepeatUnion(traits, inputs, rounds());
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        RepeatUnion union = new RepeatUnion(Algebra.columns(this), rounds(), flow);
        Supplier<Batch> first = held(left, flow);
        RelNode round = onHeldRows(right, union::previous, flow);
        flow.addStage(
                workers -> List.of(union.task(first.get(), (own, sink) -> ColumnarRel.implement(round, own, sink))),
                downstream);
    }

    private RelNode onHeldRows(RelNode node, Supplier<Batch> previous, Dataflow flow) {
        if (!readsPrevious(node)) {
            return new HeldRows(node, held(node, flow));
        }
        return node instanceof PreviousRound
                ? new HeldRows(node, previous)
                : node.copy(
                        node.getTraitSet(),
                        node.getInputs().stream()
                                .map(input -> onHeldRows(input, previous, flow))
                                .toList());
    }

    private boolean readsPrevious(RelNode node) {
        return node instanceof PreviousRound previous
                ? previous.rounds().id() == rounds().id()
                : node.getInputs().stream().anyMatch(this::readsPrevious);
    }

    private static Supplier<Batch> held(RelNode node, Dataflow flow) {
        RowStore store = new RowStore(Algebra.columns(node));
        ColumnarRel.implement(node, flow, store);
        return Suppliers.memoize(store::drain);
    }
}
