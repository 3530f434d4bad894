package dev.daybook.trace;

import dev.daybook.explain.Step;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that an operation did with a row. Values are boxed as {@link ColumnType.Kind} says. */
public sealed interface Event {
    Step operation();

    /**
     * The row was read from the input, or appended.
     *
     * @param values those that are NULL left out
     * @param computed the values that an {@code append} worked out
     */
    record Loaded(@Override Step operation, StoredRow source, Map<String, Object> values, List<Change> computed)
            implements Event {}

    /**
     * The row was made for a group of rows.
     *
     * @param dataset whose rows they are; null for working rows
     * @param totals the aggregates that the operation took of them
     * @param sources the first few of them, as the operation found them
     */
    record Summarized(
            @Override Step operation,
            @Nullable String dataset,
            Map<String, @Nullable Object> key,
            long rows,
            Map<String, @Nullable Object> totals,
            List<Change> computed,
            List<History> sources)
            implements Event {}

    /** The row was made as a copy. The original's history ends where it was copied. */
    record Copied(@Override Step operation, List<Change> changes, List<Match> lookups, History original)
            implements Event {}

    /** The row was made as one of the parts of another, whose history ends where it was split. */
    record Allocated(
            @Override Step operation,
            List<Change> changes,
            Match driver,
            BigDecimal weight,
            BigDecimal totalWeight,
            long parts,
            History original)
            implements Event {}

    /** An {@code update} selected the row. It may have set a column to the value that it had. */
    record Updated(@Override Step operation, List<Change> changes, List<Match> lookups) implements Event {}

    /** An {@code aggregate} took the row into the group with this key. */
    record Counted(@Override Step operation, Map<String, @Nullable Object> key) implements Event {}

    /** The row was deleted; by operation 0 if its file already said so. */
    record Deleted(@Override Step operation) implements Event {}

    /**
     * An output selected the row.
     *
     * @param version the one that a replayed run registered
     */
    record Written(
            @Override Step operation,
            @Nullable String destination,
            @Nullable String dataset,
            @Nullable Integer version) implements Event {}

    /** A column that was set, and the text that set it. */
    record Change(
            String column,
            @Nullable Object before,
            @Nullable Object after,
            String expression) {}

    /**
     * A row of a dataset.
     *
     * @param version null unless the dataset is a registered one
     * @param file or a database table
     * @param row counted from 1 at the file's first row of data; null in a database table
     * @param key the dataset's natural key, if it has one
     */
    record StoredRow(
            String dataset,
            @Nullable Integer version,
            String file,
            @Nullable Long row,
            Map<String, @Nullable Object> key) {}

    /**
     * What a join found.
     *
     * @param source null if it found nothing, or a group
     * @param rows 0 if it found nothing, and the size of the group if the join has an aggregation
     * @param values its keys, and the values that the operation used
     */
    record Match(
            String alias,
            String dataset,
            @Nullable StoredRow source,
            long rows,
            Map<String, @Nullable Object> values) {}
}
