package dev.daybook.planner.export;

import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A value in SQL. It never raises an error, so the target may evaluate it on any row and in any order.
 *
 * @param value has no meaning on a row where it fails
 * @param failure gives the number of what went wrong on a row, or else NULL; null if nothing can
 * @param constant the boxed value of a literal
 */
record Term(
        String value,
        ColumnType type,
        @Nullable String failure,
        @Nullable Object constant) {
    Term(String value, ColumnType type) {
        this(value, type, null, null);
    }

    Term failing(@Nullable String newFailure) {
        return new Term(value, type, newFailure, constant);
    }

    /** The condition, on rows where this term has not failed. */
    String soundAnd(String condition) {
        return failure == null ? condition : "(" + condition + " AND " + failure + " IS NULL)";
    }

    @Override
    public String toString() {
        return value;
    }
}
