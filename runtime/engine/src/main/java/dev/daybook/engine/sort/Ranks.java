package dev.daybook.engine.sort;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.WideVector;
import java.math.BigInteger;
import java.util.Arrays;

/** Stands for values of any type by signed numbers that compare as they do. */
public final class Ranks {
    private Ranks() {}

    /** The number of a NULL row is arbitrary. The array may be the vector's own. */
    public static long[] of(FlatVector values) {
        if (values instanceof LongVector longs) {
            return longs.values();
        } else if (values instanceof BytesVector text) {
            return TextRanks.of(text);
        }
        long[] ranks = new long[values.size()];
        if (values instanceof DoubleVector doubles) {
            Arrays.setAll(ranks, row -> ordered(Double.doubleToLongBits(doubles.values()[row] + 0.0)));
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

    /** Makes the bits of doubles compare as they do, or undoes that. */
    public static long ordered(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
