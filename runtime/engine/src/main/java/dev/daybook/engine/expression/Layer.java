package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Vector;

/** What one branch gives for some ascending positions of a result. */
record Layer(Node branch, int[] positions, Outcome outcome) {
    /** Evaluates the branch at those positions among the given rows of the batch. */
    static Layer evaluate(Node branch, Evaluation evaluation, int[] rows, int[] positions) {
        int[] picked = positions.length == rows.length ? rows : OpenRows.pick(rows, evaluation.size(), positions);
        return new Layer(branch, positions, evaluation.evaluate(branch, picked));
    }

    Vector values() {
        return outcome.values();
    }
}
