package dev.daybook.engine.sort;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/** Finds the order of rows: turns each key into as few bits as keep its order, and sorts by those. */
public final class RowOrder {
    private int[] rows;
    private long[] packed;
    private int packedBits;

    private RowOrder(int size) {
        rows = Gather.range(0, size);
        packed = new long[size];
    }

    /** The positions of the rows, sorted. Rows with equal keys keep their order. */
    public static int[] of(Batch batch, List<RelFieldCollation> keys) {
        RowOrder order = new RowOrder(batch.size());
        // Stable sorts from the last key to the first; as many keys as fit share one sort.
        for (RelFieldCollation key : Lists.reverse(keys)) {
            Vector column = batch.column(key.getFieldIndex());
            if (!(column instanceof ConstantVector) && batch.size() > 1) {
                order.addValues(column, key.getDirection().isDescending());
                order.addNulls(column, key.nullDirection == RelFieldCollation.NullDirection.FIRST);
            }
        }
        order.sortPacked();
        return order.rows;
    }

    private void addValues(Vector column, boolean descending) {
        FlatVector values = column instanceof DictionaryVector dictionary
                        && dictionary.entries().size() <= column.size()
                ? dictionary.entries()
                : column.flatten();
        long[] ranks = ranks(values);
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < ranks.length; i++) {
            if (!values.isNull(i)) {
                min = Math.min(min, ranks[i]);
                max = Math.max(max, ranks[i]);
            }
        }
        if (min >= max) {
            return;
        }
        long[] digits = new long[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            digits[i] = values.isNull(i) ? 0 : descending ? max - ranks[i] : ranks[i] - min;
        }
        int shift = reserve(Long.SIZE - Long.numberOfLeadingZeros(max - min));
        int[] ids = column instanceof DictionaryVector dictionary
                        && dictionary.entries().size() <= column.size()
                ? dictionary.ids()
                : null;
        for (int i = 0; i < rows.length; i++) {
            packed[i] |= digits[ids == null ? rows[i] : ids[rows[i]]] << shift;
        }
    }

    private void addNulls(Vector column, boolean first) {
        if (column.mayHaveNulls()) {
            long bit = 1L << reserve(1);
            for (int i = 0; i < rows.length; i++) {
                packed[i] |= column.isNull(rows[i]) == first ? 0 : bit;
            }
        }
    }

    /** Where the next more significant bits go. */
    private int reserve(int bits) {
        if (packedBits + bits > Long.SIZE) {
            sortPacked();
            Arrays.fill(packed, 0);
            packedBits = 0;
        }
        packedBits += bits;
        return packedBits - bits;
    }

    private void sortPacked() {
        RadixSort.sort(packed, rows, 0, rows.length);
    }

    /** Signed numbers in the order of the values. */
    public static long[] ranks(FlatVector values) {
        if (values instanceof LongVector longs) {
            return longs.values();
        } else if (values instanceof BytesVector text) {
            return TextRanks.of(text);
        }
        long[] ranks = new long[values.size()];
        if (values instanceof DoubleVector doubles) {
            Arrays.setAll(ranks, row -> {
                long bits = Double.doubleToLongBits(doubles.values()[row] + 0.0);
                return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
            });
        } else if (values instanceof BooleanVector booleans) {
            Arrays.setAll(ranks, row -> booleans.values()[row] ? 1 : 0);
        } else {
            BigInteger[] wide = ((WideVector) values).values();
            BigInteger[] sorted = wide.clone();
            Arrays.parallelSort(sorted);
            // Equal values take the same path through the search, and so get the same rank.
            Arrays.setAll(ranks, row -> Arrays.binarySearch(sorted, wide[row]));
        }
        return ranks;
    }
}
