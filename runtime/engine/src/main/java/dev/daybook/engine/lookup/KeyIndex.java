package dev.daybook.engine.lookup;

import com.google.common.primitives.Ints;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.key.DenseKeys;
import dev.daybook.engine.key.KeySet;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The looked-up rows, bucketed by key. Rows with a NULL in the key are in no bucket, unless it is null-safe. */
final class KeyIndex {
    private final KeySet table;
    /** Bucket {@code k} is {@code rows[starts[k + 1]]} up to {@code starts[k + 2]}; so that of key -1 is empty. */
    private final int[] starts;

    private final int[] rows;

    private final ColumnStatistics statistics;
    private final boolean unique;

    KeyIndex(Batch all, List<RexNode> keys, ImmutableBitSet nullSafe) {
        List<ColumnType> types = keys.stream().map(Expressions::typeOf).toList();
        List<Batch> pieces = evaluate(all, keys);
        List<LongVector> longs = keys.size() == 1 && nullSafe.isEmpty() ? asLongs(pieces) : List.of();
        LongSummaryStatistics range = new LongSummaryStatistics();
        for (LongVector piece : longs) {
            for (int row = 0; row < piece.size(); row++) {
                if (!piece.isNull(row)) {
                    range.accept(piece.values()[row]);
                }
            }
        }
        statistics = range.getCount() == 0
                ? boundsOfFewTexts(pieces, types)
                : new ColumnStatistics(
                        Boxing.fromLong(range.getMin(), types.get(0)),
                        Boxing.fromLong(range.getMax(), types.get(0)),
                        true,
                        true);
        table = DenseKeys.of(longs, range).orElseGet(() -> new KeyTable(types));
        int[] codes =
                number(pieces, table instanceof KeyTable growing ? growing::add : table.finder(), nullSafe, all.size());
        starts = new int[table.size() + 3];
        for (int code : codes) {
            starts[code + 3] += code < 0 ? 0 : 1;
        }
        unique = Ints.max(starts) <= 1;
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        rows = new int[starts[starts.length - 1]];
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] >= 0) {
                rows[starts[codes[row] + 2]++] = row;
            }
        }
    }

    private static List<Batch> evaluate(Batch all, List<RexNode> keys) {
        Projection projection = new Projection(keys);
        ImmutableBitSet read = Terms.columnsOf(keys);
        List<Batch> pieces = new ArrayList<>();
        for (int from = 0; from < all.size(); from += Batch.TARGET_SIZE) {
            pieces.add(projection.apply(takeOnly(
                    all, read, Gather.range(from, Math.min(all.size(), from + Batch.TARGET_SIZE)))));
        }
        return pieces;
    }

    /** The given rows, with only the given columns filled in. */
    static Batch takeOnly(Batch batch, ImmutableBitSet columns, int[] rows) {
        Vector[] taken = new Vector[batch.columns().size()];
        for (int column : columns) {
            taken[column] = batch.column(column).take(rows);
        }
        return new Batch(rows.length, Arrays.asList(taken));
    }

    /** Enough to pass over the splits of other periods, say. Any other keys get no bounds. */
    private static ColumnStatistics boundsOfFewTexts(List<Batch> pieces, List<ColumnType> types) {
        List<Object> texts = pieces.size() == 1 && types.equals(List.of(ColumnType.STRING))
                ? IntStream.range(0, pieces.get(0).size())
                        .boxed()
                        .flatMap(row ->
                                Stream.ofNullable(Boxing.get(pieces.get(0).column(0), ColumnType.STRING, row)))
                        .toList()
                : List.of();
        return texts.isEmpty()
                ? new ColumnStatistics(null, null, true, !pieces.isEmpty())
                : new ColumnStatistics(
                        Collections.min(texts, Values::compare), Collections.max(texts, Values::compare), true, true);
    }

    /** Empty unless all of them are. */
    private static List<LongVector> asLongs(List<Batch> pieces) {
        List<LongVector> longs = new ArrayList<>();
        for (Batch piece : pieces) {
            if (!(piece.column(0).flatten() instanceof LongVector values)) {
                return List.of();
            }
            longs.add(values);
        }
        return longs;
    }

    private static int[] number(
            List<Batch> pieces, Function<Batch, int[]> numbering, ImmutableBitSet nullSafe, int size) {
        int[] codes = new int[size];
        int from = 0;
        for (Batch values : pieces) {
            System.arraycopy(numbering.apply(values), 0, codes, from, values.size());
            for (int column = 0; column < values.columns().size(); column++) {
                Vector key = values.column(column);
                boolean unmatchable = key.mayHaveNulls() && !nullSafe.get(column);
                for (int row = 0; unmatchable && row < values.size(); row++) {
                    codes[from + row] = key.isNull(row) ? -1 : codes[from + row];
                }
            }
            from += values.size();
        }
        return codes;
    }

    /** Of the key, if there is just one. */
    ColumnStatistics statistics() {
        return statistics;
    }

    /** Whether no bucket has two rows. */
    boolean isUnique() {
        return unique;
    }

    /** Gives the key of each row, or -1. One for each thread. */
    Function<Batch, int[]> finder() {
        return table.finder();
    }

    int keys() {
        return table.size();
    }

    /** Puts the rows of each bucket in the order that they have among all rows in {@code order}. */
    void reorder(int[] order) {
        int[] keyOfRow = new int[order.length];
        Arrays.fill(keyOfRow, -1);
        for (int key = 0; key < keys(); key++) {
            for (int position = start(key); position < end(key); position++) {
                keyOfRow[rows[position]] = key;
            }
        }
        int[] next = starts.clone();
        for (int row : order) {
            if (keyOfRow[row] >= 0) {
                rows[next[keyOfRow[row] + 1]++] = row;
            }
        }
    }

    int start(int key) {
        return starts[key + 1];
    }

    int end(int key) {
        return starts[key + 2];
    }

    int row(int position) {
        return rows[position];
    }

    /** For each key plus one, its only row, {@link Matcher#NONE} or {@link Matcher#SEVERAL}. */
    int[] soleRows() {
        int[] sole = new int[table.size() + 1];
        for (int key = -1; key < table.size(); key++) {
            int count = end(key) - start(key);
            sole[key + 1] = count == 1 ? row(start(key)) : count == 0 ? Matcher.NONE : Matcher.SEVERAL;
        }
        return sole;
    }
}
