package dev.daybook.engine.group;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code MIN} or {@code MAX} of text or binary values, which are copied only when they take the lead. */
final class BytesExtremes extends Accumulator {
    private static final int BYTES_PER_ARRAY = 24;

    private final ColumnType type;
    private final int sign;
    private byte[] @Nullable [] extremes = {};
    private long held;

    BytesExtremes(ColumnType type, boolean greatest) {
        this.type = type;
        this.sign = greatest ? 1 : -1;
    }

    @Override
    void grow(int groups) {
        if (groups > extremes.length) {
            extremes = Arrays.copyOf(extremes, Capacity.atLeast(groups));
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        BytesVector text = (BytesVector) values.flatten();
        for (int row = 0; row < groups.length; row++) {
            byte[] known = extremes[groups[row]];
            int start = text.starts()[row];
            int end = start + text.lengths()[row];
            if (!text.isNull(row)
                    && (known == null
                            || sign * Arrays.compareUnsigned(text.data(), start, end, known, 0, known.length) > 0)) {
                extremes[groups[row]] = Arrays.copyOfRange(text.data(), start, end);
                held += end - start + (known == null ? BYTES_PER_ARRAY : -known.length);
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        add(groups, other.result(groups.length));
    }

    @Override
    long extraBytes() {
        return held;
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder result = new VectorBuilder(type, groups);
        for (int group = 0; group < groups; group++) {
            byte[] extreme = extremes[group];
            if (extreme == null) {
                result.addNull();
            } else {
                result.addBytes(extreme);
            }
        }
        return result.build();
    }
}
