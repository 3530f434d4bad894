package dev.daybook.adapters.vector;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Unscaled decimals, some of which may not fit a long. The value of a NULL row is arbitrary, but not null. */
public record WideVector(BigInteger[] values, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public int size() {
        return values.length;
    }

    @Override
    public WideVector take(int[] rows) {
        BigInteger[] taken = new BigInteger[rows.length];
        Arrays.setAll(taken, i -> values[rows[i]]);
        return new WideVector(taken, Gather.nulls(nulls, rows));
    }
}
