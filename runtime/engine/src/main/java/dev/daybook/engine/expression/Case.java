package dev.daybook.engine.expression;

import dev.daybook.planner.type.ColumnType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** CASE. Each result is evaluated on the rows that take its branch. */
final class Case extends Conditional {
    private final List<Node> operands;
    private final Overlay overlay;

    /** The operands are conditions and results in turn, and then the result for all other rows. */
    Case(ColumnType type, List<Node> operands) {
        super(operands);
        this.operands = operands;
        this.overlay = new Overlay(type, operands);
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
            failed = Masks.union(failed, open.byPosition(condition.failed()));
            int[] positions = open.close(condition.truths().values());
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
}
