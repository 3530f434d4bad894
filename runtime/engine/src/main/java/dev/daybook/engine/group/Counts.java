package dev.daybook.engine.group;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Vectors;
import dev.daybook.engine.key.Capacity;
import java.util.Arrays;

/** {@code COUNT}. */
final class Counts extends Accumulator {
    private long[] counts = {};

    @Override
    void grow(int groups) {
        if (groups > counts.length) {
            counts = Arrays.copyOf(counts, Capacity.atLeast(groups));
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        boolean[] nulls = values.mayHaveNulls() ? Vectors.nulls(values) : null;
        if (nulls != null) {
            for (int row = 0; row < groups.length; row++) {
                counts[groups[row]] += nulls[row] ? 0 : 1;
            }
        } else {
            for (int group : groups) {
                counts[group]++;
            }
        }
    }

    @Override
    void add(FewGroups groups, Vector values) {
        if (values.mayHaveNulls()) {
            add(groups.groups(), values);
            return;
        }
        int[] sizes = groups.sizes();
        for (int group = 0; group < sizes.length; group++) {
            counts[group] += sizes[group];
        }
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        long[] theirs = ((Counts) other).counts;
        for (int group = 0; group < groups.length; group++) {
            counts[groups[group]] += theirs[group];
        }
    }

    @Override
    public FlatVector result(int groups) {
        return new LongVector(Arrays.copyOf(counts, groups), null);
    }
}
