package dev.daybook.engine.group;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import java.util.Arrays;

/** {@code MIN} or {@code MAX} of values that always fit a long. */
final class LongExtremes implements Accumulator {
    private static final int DIGITS_IN_A_LONG = 18;

    private final boolean greatest;
    private long[] extremes = {};
    private boolean[] empty = {};

    LongExtremes(boolean greatest) {
        this.greatest = greatest;
    }

    static boolean suits(ColumnType type) {
        return switch (type.kind()) {
            case INTEGER, DATE, TIME, TIMESTAMP -> true;
            case DECIMAL -> type.precision() <= DIGITS_IN_A_LONG;
            default -> false;
        };
    }

    @Override
    public void grow(int groups) {
        int known = extremes.length;
        if (groups > known) {
            extremes = Arrays.copyOf(extremes, Capacity.atLeast(groups));
            empty = Arrays.copyOf(empty, extremes.length);
            Arrays.fill(empty, known, empty.length, true);
        }
    }

    @Override
    public void add(int[] groups, Vector values) {
        FlatVector flat = values.flatten();
        boolean[] nulls = flat.nulls();
        long[] numbers = flat instanceof WideVector wide
                ? Arrays.stream(wide.values()).mapToLong(BigInteger::longValue).toArray()
                : ((LongVector) flat).values();
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            long value = numbers[row];
            if ((nulls == null || !nulls[row])
                    && (empty[group] || (greatest ? value > extremes[group] : value < extremes[group]))) {
                extremes[group] = value;
                empty[group] = false;
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        add(groups, other.result(groups.length));
    }

    @Override
    public FlatVector result(int groups) {
        return new LongVector(Arrays.copyOf(extremes, groups), Arrays.copyOf(empty, groups));
    }
}
