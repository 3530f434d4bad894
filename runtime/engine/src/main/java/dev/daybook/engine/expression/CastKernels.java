package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** CAST, TRY_CAST and CONVERT, which agree on every value that converts without loss. */
final class CastKernels {
    /** A double holds this many digits exactly, and so prints them back. */
    private static final int DOUBLE_DIGITS = 15;

    private CastKernels() {}

    static @Nullable Kernel find(Builtin function, Signature signature) {
        ColumnType from = signature.type(0);
        ColumnType to = signature.result();
        boolean mayLose = function != Builtin.CONVERT;
        if (signature.isExact()) {
            int dropped = mayLose ? 0 : Math.max(0, from.scale() - to.scale());
            return ExactKernels.fitted(signature, from.scale(), operands -> endInZeros(operands.longs(0), dropped));
        } else if (from.isExact() && to.kind() == Kind.DOUBLE && from.scale() <= Longs.MAX_DIGITS) {
            return operands -> toDoubles(operands, (double) Longs.powerOfTen(from.scale()));
        } else if (from.kind() == Kind.INTEGER && to.kind() == Kind.STRING) {
            return TextKernels::printIntegers;
        } else if (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP) {
            return DateKernels.byDay(signature, 0);
        }
        return from.kind() == Kind.TIMESTAMP && to.kind() == Kind.DATE && mayLose
                ? DateKernels.byDay(signature, 0)
                : null;
    }

    /** The values, or null unless each ends in that many zeros. */
    private static long @Nullable [] endInZeros(long[] values, int zeros) {
        if (zeros == 0) {
            return values;
        }
        long[] rounded = Longs.shift(values, -zeros);
        return rounded != null && Arrays.equals(Longs.shift(rounded, zeros), values) ? values : null;
    }

    /** Both sides of the division are exact as doubles, so the quotient is the nearest one. */
    private static @Nullable DoubleVector toDoubles(Operands operands, double unit) {
        long[] values = operands.longs(0);
        if (!Longs.haveDigits(values, DOUBLE_DIGITS)) {
            return null;
        }
        double[] doubles = new double[values.length];
        for (int row = 0; row < doubles.length; row++) {
            doubles[row] = (double) values[row] / unit;
        }
        return new DoubleVector(doubles, operands.nulls());
    }
}
