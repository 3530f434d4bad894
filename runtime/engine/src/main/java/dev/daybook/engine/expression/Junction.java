package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** AND or OR of any number of terms. A term that decides a row beats the failure of any other on that row. */
final class Junction extends Conditional {

    private final boolean isAnd;
    private final boolean nullIsFalse;
    private final List<Node> terms;

    /** With {@code nullIsFalse}, the result is only whether the junction is TRUE. */
    Junction(boolean isAnd, boolean nullIsFalse, List<Node> terms) {
        super(terms);
        this.isAnd = isAnd;
        this.nullIsFalse = nullIsFalse;
        this.terms = new ArrayList<>(terms);
        this.terms.sort(Comparator.comparing(Node::cost));
    }

    @Override
    Outcome computeRows(Evaluation evaluation, int[] rows) {
        OpenRows open = new OpenRows(evaluation, rows);
        boolean[] unknown = null;
        boolean[] failed = null;
        for (int i = 0; i < terms.size() && open.count() > 0; i++) {
            Outcome term = open.evaluate(terms.get(i));
            if (term.isAlways(isAnd)) {
                continue;
            }
            BooleanVector truths = term.truths();
            boolean[] nulls = nullIsFalse ? null : truths.nulls();
            boolean[] undecided = isAnd ? Masks.or(truths.values(), nulls) : Masks.not(truths.values());
            open.keep(Masks.or(undecided, term.failed()));
            unknown = Masks.union(unknown, open.byPosition(nulls));
            failed = Masks.union(failed, open.byPosition(term.failed()));
        }
        if (open.count() == 0) {
            return Outcome.of(Vectors.constant(!isAnd, rows.length));
        } else if (open.count() == rows.length && unknown == null) {
            return new Outcome(Vectors.constant(isAnd, rows.length), failed);
        }
        boolean[] undecided = open.mask();
        return new Outcome(
                Masks.toVector(
                        isAnd ? undecided : Masks.not(undecided),
                        unknown == null ? null : Masks.and(unknown, undecided)),
                failed == null ? null : Masks.and(failed, undecided));
    }
}
