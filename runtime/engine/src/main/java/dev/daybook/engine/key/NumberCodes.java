package dev.daybook.engine.key;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Codes for every type that fits a long, and for the odd decimal that does not. */
final class NumberCodes implements ValueCodes {
    private static final int BYTES_PER_WIDE_KEY = 128;

    private final ColumnType type;
    private final LongIndex index = new LongIndex();
    private final Map<BigInteger, Integer> wide = new HashMap<>();
    private int nullCode = -1;

    NumberCodes(ColumnType type) {
        this.type = type;
    }

    @Override
    public int size() {
        return index.size();
    }

    private int code(FlatVector values, int row, boolean adding) {
        if (values.isNull(row)) {
            if (nullCode < 0 && adding) {
                nullCode = index.reserve();
            }
            return nullCode;
        }
        long key;
        if (values instanceof LongVector longs) {
            key = longs.values()[row];
        } else if (values instanceof DoubleVector doubles) {
            // Adding zero turns -0.0 into 0.0, and this form of the bits makes all NaNs one.
            key = Double.doubleToLongBits(doubles.values()[row] + 0.0);
        } else if (values instanceof BooleanVector booleans) {
            key = booleans.values()[row] ? 1 : 0;
        } else {
            BigInteger value = ((WideVector) values).values()[row];
            if (value.bitLength() >= Long.SIZE) {
                return adding ? wide.computeIfAbsent(value, unseen -> index.reserve()) : wide.getOrDefault(value, -1);
            }
            key = value.longValue();
        }
        return adding ? index.add(key) : index.find(key);
    }

    @Override
    public int[] codes(FlatVector values, boolean adding) {
        int[] codes = new int[values.size()];
        if (values instanceof LongVector longs && longs.nulls() == null) {
            long[] keys = longs.values();
            index.touch(keys);
            // Finding first keeps this loop free of stores to the table, so that its cache misses overlap.
            for (int row = 0; row < codes.length; row++) {
                codes[row] = index.find(keys[row]);
            }
            for (int row = 0; adding && row < codes.length; row++) {
                if (codes[row] < 0) {
                    codes[row] = index.add(keys[row]);
                }
            }
        } else {
            for (int row = 0; row < codes.length; row++) {
                codes[row] = code(values, row, adding);
            }
        }
        return codes;
    }

    @Override
    public FlatVector values() {
        long[] keys = index.keys();
        boolean[] nulls = null;
        if (nullCode >= 0) {
            nulls = new boolean[keys.length];
            nulls[nullCode] = true;
        }
        if (type.kind() == ColumnType.Kind.DOUBLE) {
            return new DoubleVector(
                    Arrays.stream(keys).mapToDouble(Double::longBitsToDouble).toArray(), nulls);
        } else if (type.kind() == ColumnType.Kind.BOOLEAN) {
            return BooleanVector.ofBits(keys, nulls);
        } else if (wide.isEmpty()) {
            return new LongVector(keys, nulls);
        }
        BigInteger[] values = Arrays.stream(keys).mapToObj(BigInteger::valueOf).toArray(BigInteger[]::new);
        wide.forEach((value, code) -> values[code] = value);
        return new WideVector(values, nulls);
    }

    @Override
    public long bytes() {
        return index.bytes() + (long) BYTES_PER_WIDE_KEY * wide.size();
    }
}
