package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Gather;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a series of conditions has not yet decided. Conditions are evaluated on the <em>current</em> rows,
 * which include the open ones and are narrowed to them only when that pays. A <em>position</em> counts among the rows
 * that were open at the start.
 */
final class OpenRows {
    /** A cheap condition is narrowed when fewer than one current row in this many is open. */
    private static final int SPARSE = 4;

    private final Evaluation evaluation;
    private final int size;
    private int[] rows;
    private int[] positions;
    private boolean @Nullable [] open;
    private int count;

    OpenRows(Evaluation evaluation, int[] rows) {
        this.evaluation = evaluation;
        this.size = rows.length;
        this.rows = rows;
        this.positions = evaluation.range(size);
        this.count = size;
    }

    int count() {
        return count;
    }

    /** The outcome on the current rows. */
    Outcome evaluate(Node condition) {
        if (open != null && count < rows.length && (!evaluation.isCheap(condition) || count < rows.length / SPARSE)) {
            int[] kept = Masks.positions(open, count);
            positions = pick(positions, size, kept);
            rows = pick(rows, evaluation.size(), kept);
            open = null;
        }
        return evaluation.evaluate(condition, rows);
    }

    /** Closes every current row whose flag is not set. */
    void keep(boolean[] current) {
        open = openAnd(current);
        count = Masks.count(open);
    }

    /** Closes every current row whose flag is set, and gives the positions of those that were open. */
    int[] close(boolean[] current) {
        int[] closed = Masks.positions(openAnd(current));
        if (closed.length > 0) {
            open = openAnd(Masks.not(current));
            count -= closed.length;
        }
        return pick(positions, size, closed);
    }

    /** The flags of the current rows that are open, by position. */
    boolean @Nullable [] byPosition(boolean @Nullable [] current) {
        return current == null ? null : Masks.spread(openAnd(current), positions, size);
    }

    /** Which positions are open. */
    boolean[] mask() {
        return Masks.spread(open == null ? Masks.filled(count, true) : open, positions, size);
    }

    int[] positions() {
        return open == null ? positions : pick(positions, size, Masks.positions(open, count));
    }

    /** Some elements of an ascending selection from {@code total} things, which needs no work if it has them all. */
    static int[] pick(int[] selection, int total, int[] elements) {
        return selection.length == total ? elements : Gather.ints(selection, elements);
    }

    private boolean[] openAnd(boolean[] current) {
        return open == null ? current : Masks.and(open, current);
    }
}
