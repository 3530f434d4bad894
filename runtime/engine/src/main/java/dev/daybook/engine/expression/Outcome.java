package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The values of an expression on some rows.
 *
 * @param failed the rows whose value depends on a call that failed, and so means nothing; null when there is none
 */
record Outcome(Vector values, boolean @Nullable [] failed) {
    Outcome {
        failed = Masks.ifAny(failed);
    }

    static Outcome of(Vector values) {
        return new Outcome(values, null);
    }

    Outcome take(int[] rows) {
        return new Outcome(values.take(rows), failed == null ? null : Gather.booleans(failed, rows));
    }

    Outcome flatten() {
        return new Outcome(values.flatten(), failed);
    }

    /** Reads this as the outcome for each entry of a dictionary, and gives the outcome for rows with these ids. */
    Outcome forIds(int[] ids) {
        return new Outcome(
                new DictionaryVector(ids, values.flatten()), failed == null ? null : Gather.booleans(failed, ids));
    }

    /** Reads this as the outcome for one row, and gives the same for many. */
    Outcome repeated(int size) {
        return new Outcome(
                new ConstantVector(values.flatten(), size), failed == null ? null : Masks.filled(size, true));
    }

    boolean isFailed(int row) {
        return failed != null && failed[row];
    }

    /** Whether this is a boolean constant of that value. */
    boolean isAlways(boolean truth) {
        return failed == null
                && values instanceof ConstantVector constant
                && !constant.isNull(0)
                && ((BooleanVector) constant.value()).values()[0] == truth;
    }

    BooleanVector truths() {
        return (BooleanVector) Vectors.flatten(values);
    }
}
