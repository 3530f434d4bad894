package dev.daybook.engine.lookup;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.key.EntryTable;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.plan.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Finds the matches of left rows among the rows in their keys' buckets. One for each thread. */
public final class Matcher {
    public static final int NONE = -1;
    public static final int SEVERAL = -2;

    private final Side side;
    private final Supplier<Side> unkeyed;
    private final Projection leftKeys;
    private final Projection rangeValue;
    private final Function<Batch, int[]> finder;
    private final Condition rest;
    private final EntryTable soleByEntry =
            new EntryTable(entries -> soleByKeys(new Batch(entries.size(), List.of(entries))));
    /** For a position of the index, how far from there all right rows are known to have matched. */
    private int[] settledUpTo = {};

    /** What all threads share. */
    static final class Side {
        private final Batch rows;
        private final MatchKeys keys;
        private final KeyIndex index;
        private final List<RexNode> rangeValue;
        private final @Nullable RangeIndex ranges;
        private final int @Nullable [] soleRows;
        private final ImmutableBitSet restColumns;

        Side(Batch rows, MatchKeys keys, Optional<MatchRange> range) {
            this.rows = rows;
            this.keys = keys;
            this.index = new KeyIndex(rows, keys.right(), keys.nullSafe());
            this.rangeValue = range.map(MatchRange::value).stream().toList();
            this.ranges = range.isEmpty() || rows.size() == 0 ? null : new RangeIndex(rows, range.get(), index);
            this.soleRows = keys.rest().isAlwaysTrue() ? index.soleRows() : null;
            this.restColumns = Terms.columnsOf(keys.rest());
        }

        KeyIndex index() {
            return index;
        }

        boolean hasKeys() {
            return !keys.right().isEmpty();
        }

        boolean isSettledByKeys() {
            return soleRows != null;
        }
    }

    /** Takes all matches of some consecutive left rows, as pairs in order of left row. There is at least one. */
    public interface Pairs {
        void accept(int[] leftRows, int[] rightRows);
    }

    /**
     * A key that cannot be computed may be one that another term guards. Such rows are paired with all rows of {@code
     * unkeyed}, under the whole condition, which fails only if it must.
     */
    Matcher(Side side, Supplier<Side> unkeyed) {
        this.side = side;
        this.unkeyed = unkeyed;
        this.leftKeys = new Projection(side.keys.left());
        this.rangeValue = new Projection(side.rangeValue);
        this.finder = side.index.finder();
        this.rest = new Condition(side.keys.rest());
    }

    /** For each row its match, {@link #NONE} or {@link #SEVERAL}. */
    public int[] sole(Batch left) {
        Batch keys = side.isSettledByKeys() ? keyValues(left) : null;
        if (keys != null) {
            if (keys.columns().size() == 1 && keys.column(0) instanceof DictionaryVector encoded) {
                int[] byEntry = soleByEntry.of(encoded);
                if (byEntry != null) {
                    return Gather.ints(byEntry, encoded.ids());
                }
            }
            return soleByKeys(keys);
        }
        int[] matches = new int[left.size()];
        Arrays.fill(matches, NONE);
        all(left, (leftRows, rightRows) -> {
            for (int pair = 0; pair < leftRows.length; pair++) {
                matches[leftRows[pair]] = matches[leftRows[pair]] == NONE ? rightRows[pair] : SEVERAL;
            }
        });
        return matches;
    }

    private int[] soleByKeys(Batch values) {
        int[] sole = requireNonNull(side.soleRows);
        int[] keys = finder.apply(values);
        for (int row = 0; row < keys.length; row++) {
            keys[row] = sole[keys[row] + 1];
        }
        return keys;
    }

    /** For each row, whether it has a match. */
    public boolean[] any(Batch left, BooleanSupplier wanted) {
        boolean[] found = new boolean[left.size()];
        if (side.isSettledByKeys()) {
            int[] matches = sole(left);
            for (int row = 0; row < found.length; row++) {
                found[row] = matches[row] != NONE;
            }
        } else {
            search(left, found, wanted);
        }
        return found;
    }

    /** Tries ever more candidates at a time, for the rows that have found none, since one match settles a row. */
    private void search(Batch left, boolean[] found, BooleanSupplier wanted) {
        Candidates candidates = candidates(left);
        int[] from = candidates.from();
        for (long reach = 2; ; reach *= 4) {
            int[] to = from.clone();
            for (int row = 0; row < to.length; row++) {
                to[row] = found[row] ? from[row] : (int) Math.min(candidates.to()[row], from[row] + reach);
            }
            if (Arrays.equals(from, to)) {
                return;
            }
            candidates
                    .matcher()
                    .testAll(
                            left,
                            0,
                            left.size(),
                            new Candidates(candidates.matcher(), from, to),
                            wanted,
                            (leftRows, rightRows) -> set(found, leftRows));
            from = to;
        }
    }

    /** Sets the flag of each right row that matches some left row. */
    public void markMatched(Batch left, boolean[] flags, BooleanSupplier wanted) {
        int[] keys = side.isSettledByKeys() ? keys(left) : null;
        if (keys == null) {
            Candidates candidates = candidates(left);
            candidates.matcher().markTested(left, candidates, flags, wanted);
            return;
        }
        KeyIndex index = side.index;
        for (int key : keys) {
            // A bucket is marked whole, so its first row tells whether some thread has seen to it.
            if (index.start(key) < index.end(key) && !flags[index.row(index.start(key))]) {
                for (int position = index.start(key); position < index.end(key); position++) {
                    flags[index.row(position)] = true;
                }
            }
        }
    }

    /** Passes over the right rows at the start of each stretch that are settled, so that a large bucket soon costs little. */
    private void markTested(Batch left, Candidates candidates, boolean[] flags, BooleanSupplier wanted) {
        if (settledUpTo.length == 0) {
            settledUpTo = new int[flags.length + 1];
        }
        int[] from = candidates.from();
        int[] to = candidates.to();
        for (int row = 0, pairs = 0, first = 0; row < from.length; row++) {
            int start = Math.max(from[row], settledUpTo[from[row]]);
            while (start < to[row] && flags[side.index.row(start)]) {
                start++;
            }
            settledUpTo[from[row]] = start;
            from[row] = Math.min(start, to[row]);
            pairs += to[row] - from[row];
            if (pairs >= Batch.TARGET_SIZE || row == from.length - 1) {
                testAll(left, first, row + 1, candidates, wanted, (leftRows, rightRows) -> set(flags, rightRows));
                first = row + 1;
                pairs = 0;
            }
        }
    }

    private static void set(boolean[] flags, int[] rows) {
        for (int row : rows) {
            flags[row] = true;
        }
    }

    void all(Batch left, Pairs consumer) {
        all(left, () -> true, consumer);
    }

    /** Gives up once the matches are no longer wanted. */
    public void all(Batch left, BooleanSupplier wanted, Pairs consumer) {
        Candidates candidates = candidates(left);
        candidates.matcher().testAll(left, 0, left.size(), candidates, wanted, consumer);
    }

    /** For each row, the stretch of the matcher's index that may hold its matches. */
    private record Candidates(Matcher matcher, int[] from, int[] to) {}

    private Candidates candidates(Batch left) {
        int[] keys = keys(left);
        if (keys == null) {
            return new Matcher(unkeyed.get(), unkeyed).candidates(left);
        }
        int[] from = new int[keys.length];
        int[] to = new int[keys.length];
        for (int row = 0; row < keys.length; row++) {
            from[row] = side.index.start(keys[row]);
            to[row] = side.index.end(keys[row]);
        }
        if (side.ranges != null) {
            side.ranges.narrow(rangeValue.apply(left).column(0), from, to);
        }
        return new Candidates(this, from, to);
    }

    private void testAll(
            Batch left, int first, int last, Candidates candidates, BooleanSupplier wanted, Pairs consumer) {
        int[] from = candidates.from();
        int[] to = candidates.to();
        int end = first;
        while (end < last && wanted.getAsBoolean()) {
            int start = end;
            int pairs = 0;
            for (; end < last && pairs < Batch.TARGET_SIZE; end++) {
                pairs += to[end] - from[end];
            }
            if (pairs > 0) {
                int[] leftRows = new int[pairs];
                int[] rightRows = new int[pairs];
                pair(start, end, from, to, leftRows, rightRows);
                test(left, leftRows, rightRows, consumer);
            }
        }
    }

    private int @Nullable [] keys(Batch left) {
        Batch values = keyValues(left);
        return values == null ? null : finder.apply(values);
    }

    private @Nullable Batch keyValues(Batch left) {
        try {
            return leftKeys.apply(left);
        } catch (DaybookException e) {
            return null;
        }
    }

    private void pair(int start, int end, int[] from, int[] to, int[] leftRows, int[] rightRows) {
        int pair = 0;
        for (int row = start; row < end; row++) {
            for (int position = from[row]; position < to[row]; position++) {
                leftRows[pair] = row;
                rightRows[pair++] = side.index.row(position);
            }
        }
    }

    private void test(Batch left, int[] leftRows, int[] rightRows, Pairs consumer) {
        int width = left.columns().size();
        Vector[] columns = new Vector[side.restColumns.length()];
        for (int column : side.restColumns) {
            columns[column] = column < width
                    ? left.column(column).take(leftRows)
                    : side.rows.column(column - width).take(rightRows);
        }
        int[] kept = rest.select(new Batch(leftRows.length, Arrays.asList(columns)));
        if (kept.length == leftRows.length) {
            consumer.accept(leftRows, rightRows);
        } else if (kept.length > 0) {
            consumer.accept(Gather.ints(leftRows, kept), Gather.ints(rightRows, kept));
        }
    }
}
