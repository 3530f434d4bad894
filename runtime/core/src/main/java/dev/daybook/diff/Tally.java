package dev.daybook.diff;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Counts one period's differences, and keeps the first few of each kind. A row is asked for only if it is kept. */
final class Tally {
    private final List<Column> columns;
    private final List<Integer> key;
    private final int examples;
    private final long[] differences;
    private final List<Map<String, @Nullable Object>> addedRows = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> removedRows = new ArrayList<>();
    private final List<Diff.ChangedRow> changedRows = new ArrayList<>();
    private long added;
    private long removed;
    private long changed;
    private long ambiguousKeys;

    Tally(List<Column> columns, List<Integer> key, int examples) {
        this.columns = columns;
        this.key = key;
        this.examples = examples;
        this.differences = new long[columns.size()];
    }

    static boolean same(@Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? (left == null && right == null) : Values.compare(left, right) == 0;
    }

    /** Positions among the columns. */
    List<Integer> key() {
        return key;
    }

    int examples() {
        return examples;
    }

    /** An empty one for the same columns. */
    Tally blank() {
        return new Tally(columns, key, examples);
    }

    void addAll(Tally later) {
        added += later.added;
        removed += later.removed;
        changed += later.changed;
        ambiguousKeys += later.ambiguousKeys;
        Arrays.setAll(differences, column -> differences[column] + later.differences[column]);
        later.addedRows.stream().limit(examples - addedRows.size()).forEach(addedRows::add);
        later.removedRows.stream().limit(examples - removedRows.size()).forEach(removedRows::add);
        later.changedRows.stream().limit(examples - changedRows.size()).forEach(changedRows::add);
    }

    long growth() {
        return added - removed;
    }

    void added(long copies, Supplier<List<@Nullable Object>> row) {
        added += copies;
        keep(addedRows, copies, row);
    }

    void removed(long copies, Supplier<List<@Nullable Object>> row) {
        removed += copies;
        keep(removedRows, copies, row);
    }

    /** For rows that are known without being read, once the examples have been. */
    void unread(long moreAdded, long moreRemoved) {
        added += moreAdded;
        removed += moreRemoved;
    }

    void differs(int column) {
        differences[column]++;
    }

    void changed(Supplier<List<@Nullable Object>> before, Supplier<List<@Nullable Object>> after) {
        if (changed++ < examples) {
            List<@Nullable Object> old = before.get();
            List<@Nullable Object> now = after.get();
            changedRows.add(new Diff.ChangedRow(
                    named(now, key),
                    IntStream.range(0, columns.size())
                            .filter(index -> !same(old.get(index), now.get(index)))
                            .mapToObj(index ->
                                    new Diff.ChangedValue(columns.get(index).name(), old.get(index), now.get(index)))
                            .toList()));
        }
    }

    void ambiguousKey() {
        ambiguousKeys++;
    }

    Diff.PeriodDiff result(@Nullable String period, long rowsBefore, long rowsAfter, List<Diff.Total> totals) {
        Map<String, Long> byColumn = new LinkedHashMap<>();
        IntStream.range(0, columns.size())
                .filter(index -> differences[index] > 0)
                .forEach(index -> byColumn.put(columns.get(index).name(), differences[index]));
        return new Diff.PeriodDiff(
                period,
                rowsBefore,
                rowsAfter,
                added,
                removed,
                changed,
                ambiguousKeys,
                byColumn,
                totals,
                addedRows,
                removedRows,
                changedRows);
    }

    private void keep(List<Map<String, @Nullable Object>> kept, long copies, Supplier<List<@Nullable Object>> row) {
        for (long copy = 0; copy < copies && kept.size() < examples; copy++) {
            kept.add(named(row.get(), ImmutableIntList.identity(columns.size())));
        }
    }

    private Map<String, @Nullable Object> named(List<@Nullable Object> row, List<Integer> positions) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        positions.forEach(index -> values.put(columns.get(index).name(), row.get(index)));
        return values;
    }
}
