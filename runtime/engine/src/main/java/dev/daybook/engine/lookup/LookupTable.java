package dev.daybook.engine.lookup;

import static java.util.stream.Collectors.joining;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows that a lookup or an allocation looks in, held in memory and indexed. */
final class LookupTable {
    private final Lookup.Match match;
    private final List<Column> leftColumns;
    private final ImmutableBitSet keyColumns;
    private final int size;
    /** Each has one more row than the table, a NULL for the rows without a match. */
    private final List<Vector> columns;

    private final MatchIndex index;

    /** With {@code inOrder}, a row's matches come in the table's order, at the price of an index on ranges. */
    LookupTable(RowStore store, BiRel node, Lookup.Match match, boolean inOrder, Expressions expressions) {
        this.match = match;
        leftColumns = Algebra.columns(node.getLeft());
        keyColumns = Terms.columnsOf(match.condition()).get(0, leftColumns.size());
        store.add(Batch.ofNulls(Algebra.columns(node.getRight()), 1));
        Batch padded = store.drain();
        size = padded.size() - 1;
        columns = padded.columns();
        index = new MatchIndex(
                new Batch(size, columns), match.condition(), leftColumns.size(), inOrder, match.site(), expressions);
    }

    /** One thread's way to find matches. */
    Matcher matcher() {
        return index.matcher();
    }

    /** One thread's way to find each row's only match, as {@link Matcher#sole} does. */
    Function<Batch, int[]> soleMatcher() {
        Matcher matcher = matcher();
        List<ColumnType> types = keyColumns.asList().stream()
                .map(column -> leftColumns.get(column).type())
                .toList();
        // Keys do not tell the two zeros of a double apart, and a condition might.
        return index.isSettledByKeys() || types.contains(ColumnType.DOUBLE)
                ? matcher::sole
                : new RememberedMatches(this, types, matcher)::sole;
    }

    /** The left columns that the condition reads. */
    ImmutableBitSet keyColumns() {
        return keyColumns;
    }

    /** The given left rows, with only the columns that the condition reads filled in. */
    Batch keysAt(Batch left, int[] rows) {
        return KeyIndex.takeOnly(left, keyColumns, rows);
    }

    /** Ends a message about a left row's matches, as in {@code of "rates" for currency = 'EUR'}. */
    String describe(Batch left, int row) {
        String key = keyColumns.asList().stream()
                .map(index -> leftColumns.get(index).name() + " = "
                        + Values.quote(Boxing.get(
                                left.column(index), leftColumns.get(index).type(), row)))
                .collect(joining(", "));
        return match.rowsFor(key);
    }

    /** The position that stands for no match. */
    int noRow() {
        return size;
    }

    /** The left rows followed by the table's columns at the given rows, as dictionaries, so that nothing is copied. */
    List<Vector> beside(Batch left, int[] rows) {
        List<Vector> result = new ArrayList<>(left.columns());
        for (Vector column : columns) {
            result.add(column instanceof FlatVector flat ? new DictionaryVector(rows, flat) : column.take(rows));
        }
        return result;
    }
}
