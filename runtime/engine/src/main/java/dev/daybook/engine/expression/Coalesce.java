package dev.daybook.engine.expression;

import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** COALESCE. Each operand is evaluated on the rows where all before it are NULL. */
final class Coalesce extends Conditional {
    private final List<Node> operands;
    private final Overlay overlay;

    Coalesce(ColumnType type, List<Node> operands) {
        super(operands);
        this.operands = operands;
        this.overlay = new Overlay(type, operands);
    }

    @Override
    Outcome computeRows(Evaluation evaluation, int[] rows) {
        List<Layer> layers = new ArrayList<>();
        int[] positions = evaluation.range(rows.length);
        for (int i = 0; i < operands.size(); i++) {
            Layer layer = Layer.evaluate(operands.get(i), evaluation, rows, positions);
            boolean[] nulls = i == operands.size() - 1 ? null : Vectors.nulls(layer.values());
            if (nulls == null) {
                layers.add(layer);
                break;
            }
            int[] missing = Masks.positions(nulls);
            if (missing.length < positions.length || layer.outcome().failed() != null) {
                layers.add(layer);
            }
            positions = OpenRows.pick(positions, rows.length, missing);
        }
        return overlay.merge(layers, rows.length, null);
    }
}
