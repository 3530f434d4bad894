package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.function.Expressions;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** The looked-up rows, bucketed by key. Rows with a NULL in the key are in no bucket, as they equal nothing. */
final class KeyIndex {
    private final KeyTable table;
    /** Bucket {@code k} is {@code rows[starts[k + 1]]} up to {@code starts[k + 2]}; so that of key -1 is empty. */
    private final int[] starts;

    private final int[] rows;

    KeyIndex(Batch all, List<RexNode> keys) {
        table = new KeyTable(keys.stream().map(Expressions::typeOf).toList());
        Projection projection = new Projection(keys);
        int[] codes = new int[all.size()];
        for (int from = 0; from < codes.length; from += Batch.TARGET_SIZE) {
            Batch values =
                    projection.apply(all.take(Gather.range(from, Math.min(codes.length, from + Batch.TARGET_SIZE))));
            System.arraycopy(table.add(values), 0, codes, from, values.size());
            for (Vector key : values.columns()) {
                for (int row = 0; key.mayHaveNulls() && row < values.size(); row++) {
                    codes[from + row] = key.isNull(row) ? -1 : codes[from + row];
                }
            }
        }
        starts = new int[table.size() + 3];
        for (int code : codes) {
            starts[code + 3] += code < 0 ? 0 : 1;
        }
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
