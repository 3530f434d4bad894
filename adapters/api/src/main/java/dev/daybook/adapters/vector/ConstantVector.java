package dev.daybook.adapters.vector;

import static com.google.common.base.Preconditions.checkArgument;

import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** One value, which may be NULL, for every row. */
public record ConstantVector(FlatVector value, int size) implements Vector {
    public ConstantVector {
        checkArgument(value.size() == 1, "a constant has one value");
    }

    public static ConstantVector of(ColumnType type, @Nullable Object value, int size) {
        VectorBuilder builder = new VectorBuilder(type, 1);
        builder.add(value);
        return new ConstantVector(builder.build(), size);
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public ConstantVector take(int[] rows) {
        return new ConstantVector(value, rows.length);
    }

    @Override
    public FlatVector flatten() {
        return value.take(new int[size]);
    }

    @Override
    public boolean mayHaveNulls() {
        return value.isNull(0);
    }
}
