package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code MIN} or {@code MAX} of any type. */
final class BoxedExtremes extends Accumulator {
    private static final int BYTES_PER_BOX = 24;

    private final ColumnType type;
    private final boolean greatest;
    private @Nullable Object[] extremes = {};

    BoxedExtremes(ColumnType type, boolean greatest) {
        this.type = type;
        this.greatest = greatest;
    }

    @Override
    void grow(int groups) {
        if (groups > extremes.length) {
            extremes = Arrays.copyOf(extremes, Capacity.atLeast(groups));
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        for (int row = 0; row < groups.length; row++) {
            Object value = Boxing.get(values, type, row);
            Object known = extremes[groups[row]];
            if (value != null
                    && (known == null
                            || (greatest ? Values.compare(value, known) : Values.compare(known, value)) > 0)) {
                extremes[groups[row]] = value;
            }
        }
    }

    @Override
    long extraBytes() {
        return (long) BYTES_PER_BOX * extremes.length;
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        add(groups, other.result(groups.length));
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder result = new VectorBuilder(type, groups);
        for (int group = 0; group < groups; group++) {
            result.add(extremes[group]);
        }
        return result.build();
    }
}
