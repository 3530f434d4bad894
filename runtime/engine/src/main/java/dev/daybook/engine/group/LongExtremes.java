package dev.daybook.engine.group;

import com.google.common.primitives.Booleans;
import com.google.common.primitives.Longs;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.key.Capacity;
import dev.daybook.engine.sort.Ranks;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code MIN} or {@code MAX} of values that fit a long. Batches of wide decimals are compared apart. */
final class LongExtremes extends Accumulator {
    private final ColumnType type;
    private final boolean greatest;
    private long[] extremes = {};
    private boolean[] empty = {};
    private @Nullable BoxedExtremes wide;

    LongExtremes(ColumnType type, boolean greatest) {
        this.type = type;
        this.greatest = greatest;
    }

    @Override
    void grow(int groups) {
        int known = extremes.length;
        if (groups > known) {
            extremes = Arrays.copyOf(extremes, Capacity.atLeast(groups));
            empty = Arrays.copyOf(empty, extremes.length);
            Arrays.fill(empty, known, empty.length, true);
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        FlatVector flat = values.flatten();
        if (flat instanceof WideVector) {
            wide = wide == null ? new BoxedExtremes(type, greatest) : wide;
            wide.grow(extremes.length);
            wide.add(groups, flat);
            return;
        }
        boolean[] nulls = flat.nulls();
        long[] numbers = flat instanceof DoubleVector doubles
                ? Arrays.stream(doubles.values())
                        .mapToLong(value -> Ranks.ordered(Double.doubleToLongBits(value)))
                        .toArray()
                : Ranks.of(flat);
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
    void add(FewGroups groups, Vector values) {
        if (groups.count() > 1 || !(values instanceof LongVector longs) || longs.mayHaveNulls()) {
            add(groups.groups(), values);
            return;
        }
        long best = greatest ? Longs.max(longs.values()) : Longs.min(longs.values());
        add(new int[1], new LongVector(new long[] {best}, null));
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        add(groups, other.result(groups.length));
    }

    @Override
    public FlatVector result(int groups) {
        boolean[] nulls = Arrays.copyOf(empty, groups);
        FlatVector narrow = values(Arrays.copyOf(extremes, groups), Booleans.contains(nulls, true) ? nulls : null);
        if (wide == null) {
            return narrow;
        }
        wide.grow(groups);
        wide.add(Gather.range(0, groups), narrow);
        return wide.result(groups);
    }

    private FlatVector values(long[] numbers, boolean @Nullable [] nulls) {
        if (type.equals(ColumnType.DOUBLE)) {
            return new DoubleVector(
                    Arrays.stream(numbers)
                            .map(Ranks::ordered)
                            .mapToDouble(Double::longBitsToDouble)
                            .toArray(),
                    nulls);
        } else if (type.equals(ColumnType.BOOLEAN)) {
            return BooleanVector.ofBits(numbers, nulls);
        }
        return new LongVector(numbers, nulls);
    }
}
