package dev.daybook.engine.convention;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.enumerable.RepeatUnion;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.PreviousRound;
import dev.daybook.planner.plan.Recursion;
import java.util.List;
import java.util.Set;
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
        if (!varies(node, Set.of())) {
            return new HeldRows(node, held(node, flow));
        }
        return node instanceof PreviousRound leaf && leaf.rounds().id() == rounds().id()
                ? new HeldRows(node, previous)
                : node.copy(
                        node.getTraitSet(),
                        node.getInputs().stream()
                                .map(input -> onHeldRows(input, previous, flow))
                                .toList());
    }

    /** Whether a node reads the previous round of a recursion that is neither inside it nor among {@code enclosed}. */
    private static boolean varies(RelNode node, Set<Integer> enclosed) {
        if (node instanceof PreviousRound leaf) {
            return !enclosed.contains(leaf.rounds().id());
        }
        Set<Integer> inner = node instanceof Recursion recursion
                ? Sets.union(enclosed, Set.of(recursion.rounds().id()))
                : enclosed;
        return node.getInputs().stream().anyMatch(input -> varies(input, inner));
    }

    private static Supplier<Batch> held(RelNode node, Dataflow flow) {
        RowStore store = new RowStore(Algebra.columns(node));
        ColumnarRel.implement(node, flow, store);
        return Suppliers.memoize(store::drain);
    }
}
