package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CASE. Each result is evaluated on the rows that take its branch. */
final class Case extends Conditional {
    private static final int SPARSE = 5;

    private final List<Node> operands;
    private final Overlay overlay;

    /** Whether there are two results, and it has so far been quickest to compute both for every row. */
    private boolean computesBoth;

    /** The operands are conditions and results in turn, and then the result for all other rows. */
    Case(ColumnType type, List<Node> operands) {
        super(operands);
        this.operands = operands;
        this.overlay = new Overlay(type, operands);
        this.computesBoth = type.isExact()
                && operands.size() == 3
                && operands.get(1).cost() != Cost.SLOW
                && operands.get(2).cost() != Cost.SLOW;
    }

    @Override
    Outcome computeRows(Evaluation evaluation, int[] rows) {
        OpenRows open = new OpenRows(evaluation, rows);
        Deque<Layer> layers = new ArrayDeque<>();
        boolean[] failed = null;
        int last = operands.size() - 1;
        for (int i = 0; i < last && open.count() > 0; i += 2) {
            Outcome condition = open.evaluate(operands.get(i));
            if (condition.isAlways(false)) {
                continue;
            } else if (condition.isAlways(true)) {
                last = i + 1;
                break;
            }
            boolean[] truths = condition.truths().values();
            LongVector chosen = computesBoth && condition.failed() == null ? fromBoth(truths, evaluation, rows) : null;
            if (chosen != null) {
                return Outcome.of(chosen);
            }
            failed = Masks.union(failed, open.byPosition(condition.failed()));
            int[] positions = open.close(truths);
            if (positions.length > 0) {
                layers.add(Layer.evaluate(operands.get(i + 1), evaluation, rows, positions));
            }
        }
        if (open.count() > 0 || layers.isEmpty()) {
            // What cannot fail may as well lie under all rows, which saves picking out the remaining ones.
            Node otherwise = operands.get(last);
            boolean isBackground =
                    otherwise.cost() == Cost.FREE || (evaluation.isCheap(otherwise) && open.count() > rows.length / 2);
            int[] positions = isBackground ? evaluation.range(rows.length) : open.positions();
            layers.addFirst(Layer.evaluate(otherwise, evaluation, rows, positions));
        }
        return overlay.merge(List.copyOf(layers), rows.length, failed);
    }

    /** Null if the rows are better taken apart: few take the first branch, it guards a failure, or there are dictionaries to keep. */
    private @Nullable LongVector fromBoth(boolean[] truths, Evaluation evaluation, int[] rows) {
        int count = Masks.count(truths);
        if (count <= rows.length / SPARSE || count == rows.length) {
            return null;
        }
        Outcome first = evaluation.evaluate(operands.get(1), rows);
        Outcome second = evaluation.evaluate(operands.get(2), rows);
        if (first.failed() == null
                && second.failed() == null
                && (first.values() instanceof FlatVector || second.values() instanceof FlatVector)
                && Vectors.flatten(first.values()) instanceof LongVector set
                && Vectors.flatten(second.values()) instanceof LongVector others) {
            return Masks.choose(truths, set, others);
        }
        computesBoth = false;
        return null;
    }
}
