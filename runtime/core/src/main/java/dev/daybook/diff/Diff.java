package dev.daybook.diff;

import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How two versions differ. Values are boxed as {@link ColumnType.Kind} says.
 *
 * @param key empty if whole rows were compared
 * @param notCompared the columns that the rows were compared without
 * @param periods those that the versions do not share, in order of time
 * @param sharedPeriods those for which both have the very same slice, which was not read
 */
public record Diff(
        String before,
        String after,
        List<String> key,
        List<ColumnChange> columns,
        List<String> notCompared,
        List<PeriodDiff> periods,
        List<String> sharedPeriods) {
    /** A column that was added, dropped or given another type. */
    public record ColumnChange(
            String column,
            @Nullable ColumnType before,
            @Nullable ColumnType after) {}

    /**
     * One period's differences.
     *
     * @param period null for a snapshot
     * @param ambiguousKeys keys with both removed and added rows, which cannot be paired since there are several
     * @param changedColumns in how many changed rows each column differs
     */
    public record PeriodDiff(
            @Nullable String period,
            long rowsBefore,
            long rowsAfter,
            long added,
            long removed,
            long changed,
            long ambiguousKeys,
            Map<String, Long> changedColumns,
            List<Total> totals,
            List<Map<String, @Nullable Object>> addedExamples,
            List<Map<String, @Nullable Object>> removedExamples,
            List<ChangedRow> changedExamples) {}

    /** The sums of a column over the rows that are not deleted: exact, unless they are doubles. Null where it has no numbers. */
    public record Total(
            String column,
            @Nullable Number before,
            @Nullable Number after,
            Number change) {}

    /** A row that has other values under the same key. */
    public record ChangedRow(Map<String, @Nullable Object> key, List<ChangedValue> changes) {}

    /** One of those values. */
    public record ChangedValue(
            String column,
            @Nullable Object before,
            @Nullable Object after) {}
}
