package dev.daybook.engine.key;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.WideVector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;

/**
 * Known longs that lie close together, as a bit for each value between the least and the greatest. A key's number is
 * the count of bits before its own, so the set stays in a cache that a hash table would overflow. NULL is not in it.
 */
public final class DenseKeys implements KeySet {
    private static final long SMALL_SPAN = 1 << 16;
    private static final long MAX_SPAN = 1 << 28;
    private static final int MAX_SPARSENESS = 4096;

    private final long min;
    private final long[] bits;
    private final int[] before;

    private DenseKeys(List<LongVector> pieces, long min, long max) {
        this.min = min;
        bits = new long[(int) ((max - min) >>> 6) + 1];
        for (LongVector piece : pieces) {
            long[] values = piece.values();
            for (int row = 0; row < values.length; row++) {
                if (!piece.isNull(row)) {
                    bits[(int) ((values[row] - min) >>> 6)] |= 1L << (values[row] - min);
                }
            }
        }
        before = new int[bits.length + 1];
        for (int word = 0; word < bits.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(bits[word]);
        }
    }

    /** Empty if the values are too far apart. */
    public static Optional<KeySet> of(List<LongVector> pieces, LongSummaryStatistics values) {
        long span = values.getMax() - values.getMin();
        return values.getCount() > 0
                        && span >= 0
                        && span < Math.min(MAX_SPAN, Math.max(SMALL_SPAN, MAX_SPARSENESS * values.getCount()))
                ? Optional.of(new DenseKeys(pieces, values.getMin(), values.getMax()))
                : Optional.empty();
    }

    @Override
    public int size() {
        return before[bits.length];
    }

    @Override
    public Function<Batch, int[]> finder() {
        return keys -> find(keys.column(0).flatten());
    }

    private int[] find(FlatVector keys) {
        int[] codes = new int[keys.size()];
        if (keys instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < codes.length; row++) {
                codes[row] = find(values[row]);
            }
        } else {
            BigInteger[] values = ((WideVector) keys).values();
            Arrays.setAll(codes, row -> values[row].bitLength() < Long.SIZE ? find(values[row].longValue()) : -1);
        }
        boolean[] nulls = keys.nulls();
        for (int row = 0; nulls != null && row < codes.length; row++) {
            codes[row] = nulls[row] ? -1 : codes[row];
        }
        return codes;
    }

    private int find(long key) {
        long offset = key - min;
        long word = offset >>> 6;
        if (word >= bits.length) {
            return -1;
        }
        // The key's own bit is now the sign, which turns a miss into -1 without a branch.
        long upTo = bits[(int) word] << ~offset;
        return (before[(int) word] + Long.bitCount(upTo) - 1) | (int) (~upTo >> 63);
    }
}
