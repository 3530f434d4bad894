package dev.daybook.engine.group;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;

/** {@code SUM} of doubles. It also sums the rounding errors, so that the way rows are shared out hardly ever shows. */
final class DoubleSums extends Accumulator {
    private double[] sums = {};
    private double[] errors = {};
    private boolean[] seen = {};

    @Override
    void grow(int groups) {
        if (groups > sums.length) {
            sums = Arrays.copyOf(sums, Capacity.atLeast(groups));
            errors = Arrays.copyOf(errors, sums.length);
            seen = Arrays.copyOf(seen, sums.length);
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        DoubleVector doubles = (DoubleVector) values.flatten();
        for (int row = 0; row < groups.length; row++) {
            if (!doubles.isNull(row)) {
                add(groups[row], doubles.values()[row]);
            }
        }
    }

    private void add(int group, double value) {
        double before = sums[group];
        double after = before + value;
        double added = after - before;
        errors[group] += (before - (after - added)) + (value - added);
        sums[group] = after;
        seen[group] = true;
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        DoubleSums theirs = (DoubleSums) other;
        for (int group = 0; group < groups.length; group++) {
            if (theirs.seen[group]) {
                add(groups[group], theirs.sums[group]);
                errors[groups[group]] += theirs.errors[group];
            }
        }
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder result = new VectorBuilder(ColumnType.DOUBLE, groups);
        for (int group = 0; group < groups; group++) {
            if (seen[group]) {
                result.addDouble(Double.isFinite(sums[group]) ? sums[group] + errors[group] : sums[group]);
            } else {
                result.addNull();
            }
        }
        return result.build();
    }
}
