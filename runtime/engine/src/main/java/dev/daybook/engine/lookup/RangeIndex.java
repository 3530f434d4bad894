package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.sort.Ranks;
import dev.daybook.engine.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * Narrows a bucket to the rows whose range may hold a value. The rows are sorted by their low ends, and each knows the
 * highest end up to it, so both edges are found by halving. Values are compared by rough ranks, which may tie where the
 * values do not: that costs a candidate, and never a match.
 */
final class RangeIndex {
    private final long[] lows;
    private final long[] highestSoFar;
    /** The bytes that all bounds of text start with, and that would waste the rank. */
    private final byte[] prefix;

    /** Sorts the rows within each of the index's buckets. */
    RangeIndex(Batch all, MatchRange range, KeyIndex index) {
        Batch bounds = new Projection(List.of(range.low(), range.high())).apply(all.take(Gather.range(0, all.size())));
        FlatVector low = bounds.column(0).flatten();
        FlatVector high = bounds.column(1).flatten();
        prefix = commonPrefix(List.of(low, high));
        long[] lowByRow = ranks(low, Long.MIN_VALUE);
        long[] highByRow = ranks(high, Long.MAX_VALUE);
        index.reorder(RowOrder.of(
                new Batch(all.size(), List.of(new LongVector(lowByRow, null))), List.of(new RelFieldCollation(0))));
        lows = new long[all.size()];
        highestSoFar = new long[all.size()];
        for (int key = 0; key < index.keys(); key++) {
            long highest = Long.MIN_VALUE;
            for (int position = index.start(key); position < index.end(key); position++) {
                highest = Math.max(highest, highByRow[index.row(position)]);
                lows[position] = lowByRow[index.row(position)];
                highestSoFar[position] = highest;
            }
        }
    }

    /** Moves each row's {@code from} and {@code to}, which are positions in the index, closer together. */
    void narrow(Vector values, int[] from, int[] to) {
        FlatVector flat = values.flatten();
        long[] ranks = ranks(flat, 0);
        for (int row = 0; row < ranks.length; row++) {
            // A NULL still matches a range that is open at both ends.
            if (!flat.isNull(row)) {
                long rank = ranks[row];
                to[row] = rank == Long.MAX_VALUE ? to[row] : firstAtLeast(lows, from[row], to[row], rank + 1);
                from[row] = firstAtLeast(highestSoFar, from[row], to[row], rank);
            }
        }
    }

    private static int firstAtLeast(long[] ascending, int from, int to, long value) {
        int base = from;
        int count = to - from;
        // The only branch on the data becomes a conditional move.
        for (; count > 1; count -= count >>> 1) {
            int middle = base + (count >>> 1);
            base = ascending[middle - 1] < value ? middle : base;
        }
        return count == 1 && ascending[base] < value ? base + 1 : base;
    }

    private long[] ranks(FlatVector values, long ofNull) {
        long[] ranks;
        if (values instanceof BytesVector text) {
            ranks = new long[text.size()];
            Arrays.setAll(ranks, row -> rank(text, row));
        } else if (values instanceof WideVector wide) {
            ranks = Arrays.stream(wide.values())
                    .mapToLong(value -> value.bitLength() < Long.SIZE
                            ? value.longValue()
                            : value.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE)
                    .toArray();
        } else {
            ranks = Ranks.of(values).clone();
        }
        for (int row = 0; values.mayHaveNulls() && row < ranks.length; row++) {
            ranks[row] = values.isNull(row) ? ofNull : ranks[row];
        }
        return ranks;
    }

    private long rank(BytesVector text, int row) {
        int start = text.starts()[row];
        int length = text.lengths()[row];
        int order = Arrays.compareUnsigned(
                text.data(), start, start + Math.min(length, prefix.length), prefix, 0, prefix.length);
        if (order != 0) {
            return order < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long word = 0;
        for (int at = prefix.length; at < prefix.length + Long.BYTES; at++) {
            word = word << 8 | (at < length ? text.data()[start + at] & 0xFF : 0);
        }
        return word ^ Long.MIN_VALUE;
    }

    private static byte[] commonPrefix(List<FlatVector> bounds) {
        byte[] common = null;
        for (FlatVector values : bounds) {
            for (int row = 0; values instanceof BytesVector text && row < text.size(); row++) {
                if (!text.isNull(row)) {
                    byte[] own = Arrays.copyOfRange(
                            text.data(), text.starts()[row], text.starts()[row] + text.lengths()[row]);
                    int shared = common == null ? -1 : Arrays.mismatch(common, own);
                    common = shared < 0 ? own : Arrays.copyOf(own, shared);
                }
            }
        }
        return common == null ? new byte[0] : common;
    }
}
