package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.expression.Projection;
import dev.daybook.planner.plan.Terms;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Finds each left row's match among the rows in its key's bucket. One for each thread. */
final class Matcher {
    static final int NONE = -1;
    static final int SEVERAL = -2;

    private final Side side;
    private final Projection leftKeys;
    private final Function<Batch, int[]> finder;
    private final Condition rest;

    /** What all threads share. */
    static final class Side {
        private final Batch rows;
        private final MatchKeys keys;
        private final KeyIndex index;
        private final int @Nullable [] soleRows;
        private final ImmutableBitSet restColumns;

        Side(Batch rows, MatchKeys keys) {
            this.rows = rows;
            this.keys = keys;
            this.index = new KeyIndex(rows, keys.right());
            this.soleRows = keys.rest().isAlwaysTrue() ? index.soleRows() : null;
            this.restColumns = Terms.columnsOf(keys.rest());
        }
    }

    Matcher(Side side) {
        this.side = side;
        this.leftKeys = new Projection(side.keys.left());
        this.finder = side.index.finder();
        this.rest = new Condition(side.keys.rest());
    }

    /** For each row its match, {@link #NONE} or {@link #SEVERAL}. */
    int[] match(Batch left) {
        int[] keys = finder.apply(leftKeys.apply(left));
        int[] sole = side.soleRows;
        if (sole == null) {
            return tryPairs(left, keys);
        }
        for (int row = 0; row < keys.length; row++) {
            keys[row] = sole[keys[row] + 1];
        }
        return keys;
    }

    private int[] tryPairs(Batch left, int[] keys) {
        int[] matches = new int[keys.length];
        Arrays.fill(matches, NONE);
        int[] leftRows = new int[Batch.TARGET_SIZE];
        int[] rightRows = new int[Batch.TARGET_SIZE];
        int pairs = 0;
        for (int row = 0; row < keys.length; row++) {
            for (int position = side.index.start(keys[row]); position < side.index.end(keys[row]); position++) {
                leftRows[pairs] = row;
                rightRows[pairs++] = side.index.row(position);
                if (pairs == Batch.TARGET_SIZE) {
                    test(left, leftRows, rightRows, matches);
                    pairs = 0;
                }
            }
        }
        if (pairs > 0) {
            test(left, Arrays.copyOf(leftRows, pairs), Arrays.copyOf(rightRows, pairs), matches);
        }
        return matches;
    }

    private void test(Batch left, int[] leftRows, int[] rightRows, int[] matches) {
        int width = left.columns().size();
        Vector[] columns = new Vector[side.restColumns.length()];
        for (int column : side.restColumns) {
            columns[column] = column < width
                    ? left.column(column).take(leftRows)
                    : side.rows.column(column - width).take(rightRows);
        }
        for (int pair : rest.select(new Batch(leftRows.length, Arrays.asList(columns)))) {
            matches[leftRows[pair]] = matches[leftRows[pair]] == NONE ? rightRows[pair] : SEVERAL;
        }
    }
}
