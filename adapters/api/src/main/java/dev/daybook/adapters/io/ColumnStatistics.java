package dev.daybook.adapters.io;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is certain about a column in a split. Whatever is missing or cannot be trusted is left unknown.
 *
 * @param min a boxed value that no value is below, or null if unknown; it need not occur
 * @param max a boxed value that no value is above, or null if unknown; NaN counts as above every number
 * @param mayHaveNulls false only if no row is NULL
 * @param mayHaveValues false only if every row is NULL
 */
public record ColumnStatistics(
        @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, true, true);

    /** Of a column that holds the same value, or NULL, in every row. */
    public static ColumnStatistics constant(@Nullable Object value) {
        return new ColumnStatistics(value, value, value == null, value != null);
    }

    /** Of a function of the column that keeps its order and its NULLs. A bound that it maps to null is unknown. */
    public ColumnStatistics mapped(Function<Object, @Nullable Object> function) {
        return new ColumnStatistics(
                min == null ? null : function.apply(min),
                max == null ? null : function.apply(max),
                mayHaveNulls,
                mayHaveValues);
    }
}
