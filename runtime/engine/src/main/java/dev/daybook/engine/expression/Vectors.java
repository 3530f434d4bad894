package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Views of a vector that suit the kernels. */
public final class Vectors {
    private static final BooleanVector TRUE = new BooleanVector(new boolean[] {true}, null);
    private static final BooleanVector FALSE = new BooleanVector(new boolean[] {false}, null);

    private Vectors() {}

    static boolean hasBytes(ColumnType type) {
        return type.kind() == ColumnType.Kind.STRING || type.kind() == ColumnType.Kind.BINARY;
    }

    static ConstantVector constant(boolean truth, int size) {
        return new ConstantVector(truth ? TRUE : FALSE, size);
    }

    /** Like {@link Vector#flatten}, but wide only if one of these very rows needs it. */
    static FlatVector flatten(Vector vector) {
        if (vector instanceof ConstantVector constant && constant.value().nulls() == null) {
            if (constant.value() instanceof LongVector value) {
                return new LongVector(Longs.filled(vector.size(), value.values()[0]), null);
            } else if (constant.value() instanceof BooleanVector value) {
                return new BooleanVector(Masks.filled(vector.size(), value.values()[0]), null);
            }
        }
        FlatVector flat = vector.flatten();
        return flat instanceof WideVector wide ? narrow(wide) : flat;
    }

    /** Which rows are NULL; null when none is. */
    public static boolean @Nullable [] nulls(Vector vector) {
        if (vector instanceof DictionaryVector dictionary) {
            boolean[] nulls = dictionary.entries().nulls();
            return nulls == null ? null : Masks.ifAny(Gather.booleans(nulls, dictionary.ids()));
        } else if (vector instanceof FlatVector flat) {
            return Masks.ifAny(flat.nulls());
        }
        return vector.size() > 0 && vector.isNull(0) ? Masks.filled(vector.size(), true) : null;
    }

    private static FlatVector narrow(WideVector wide) {
        long[] values = new long[wide.size()];
        for (int row = 0; row < values.length; row++) {
            BigInteger value = wide.values()[row];
            if (value.bitLength() >= Long.SIZE && !wide.isNull(row)) {
                return wide;
            }
            values[row] = value.longValue();
        }
        return new LongVector(values, wide.nulls());
    }
}
