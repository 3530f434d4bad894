package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on integers and decimals. */
final class ExactKernels {
    private ExactKernels() {}

    /** Computes unscaled values, or null if one does not fit a long or has no result. */
    interface Unscaled {
        long @Nullable [] compute(Operands operands);
    }

    private interface Pairwise {
        long @Nullable [] compute(long[] left, long[] right);
    }

    static @Nullable Kernel find(Builtin function, Signature signature) {
        int scale = signature.type(0).scale();
        return switch (function) {
            case ADD -> aligned(signature, Longs::add);
            case SUBTRACT -> aligned(signature, Longs::subtract);
            case MULTIPLY -> multiply(signature);
            case DIVIDE -> Quotients.kernel(signature, signature.result());
            case MOD -> remainder(signature);
            case NEGATE -> fitted(signature, scale, operands -> Longs.negate(operands.longs(0)));
            case ABS -> fitted(signature, scale, operands -> Longs.abs(operands.longs(0)));
            case SIGN -> operands -> operands.result(signs(operands.storedLongs(0)));
            case ROUND -> round(signature, signature.literal(1), RoundingMode.HALF_UP);
            case TRUNCATE -> round(signature, signature.literal(1), RoundingMode.DOWN);
            case FLOOR -> round(signature, 0L, RoundingMode.FLOOR);
            case CEIL -> round(signature, 0L, RoundingMode.CEILING);
            default -> operands -> extreme(operands, signature.arity(), function == Builtin.GREATEST);
        };
    }

    /** Brings values that are computed at some scale to the call's type, as {@link Conversions#fit} does. */
    static Kernel fitted(Signature signature, int scale, Unscaled unscaled) {
        ColumnType result = signature.result();
        boolean checks = result.kind() == ColumnType.Kind.DECIMAL
                && (signature.canFail() || signature.function() == Builtin.TRY_CAST);
        return operands -> {
            long[] values = unscaled.compute(operands);
            values = values == null ? null : Longs.shift(values, result.scale() - scale);
            return values == null || (checks && !Longs.haveDigits(values, result.precision()))
                    ? null
                    : operands.result(values);
        };
    }

    private static Kernel aligned(Signature signature, Pairwise operation) {
        int scale = commonScale(signature);
        return fitted(signature, scale, operands -> {
            long[] left = operands.shifted(0, scale - signature.type(0).scale());
            long[] right = operands.shifted(1, scale - signature.type(1).scale());
            return left == null || right == null ? null : operation.compute(left, right);
        });
    }

    private static Kernel multiply(Signature signature) {
        int scale = signature.type(0).scale() + signature.type(1).scale();
        return fitted(signature, scale, operands -> Longs.multiply(operands.longs(0), operands.storedLongs(1)));
    }

    private static Kernel remainder(Signature signature) {
        int scale = commonScale(signature);
        return fitted(signature, scale, operands -> {
            long[] dividends = operands.shifted(0, scale - signature.type(0).scale());
            long[] divisors = operands.shifted(1, scale - signature.type(1).scale());
            return dividends == null || divisors == null ? null : remainders(dividends, divisors, operands);
        });
    }

    private static long @Nullable [] remainders(long[] dividends, long[] divisors, Operands operands) {
        long[] remainders = new long[dividends.length];
        for (int row = 0; row < remainders.length; row++) {
            if (divisors[row] != 0) {
                remainders[row] = dividends[row] % divisors[row];
            } else if (!operands.isNull(row)) {
                return null;
            }
        }
        return remainders;
    }

    private static int commonScale(Signature signature) {
        return Math.max(signature.type(0).scale(), signature.type(1).scale());
    }

    private static @Nullable Kernel round(Signature signature, @Nullable Object digits, RoundingMode mode) {
        int scale = signature.type(0).scale();
        if (!(digits instanceof Long kept) || kept < scale - Longs.MAX_DIGITS) {
            return null;
        }
        int dropped = scale - (int) Math.min(kept, scale);
        return fitted(signature, scale - dropped, operands -> Longs.round(operands.longs(0), dropped, mode));
    }

    private static long[] signs(long[] values) {
        long[] signs = new long[values.length];
        for (int row = 0; row < signs.length; row++) {
            signs[row] = Long.signum(values[row]);
        }
        return signs;
    }

    private static LongVector extreme(Operands operands, int arity, boolean isGreatest) {
        long worst = isGreatest ? Long.MIN_VALUE : Long.MAX_VALUE;
        long[] best = Longs.filled(operands.size(), worst);
        boolean[] nulls = Masks.filled(best.length, true);
        for (int operand = 0; operand < arity; operand++) {
            LongVector vector = (LongVector) operands.flat(operand);
            for (int row = 0; row < best.length; row++) {
                long value = vector.isNull(row) ? worst : vector.values()[row];
                best[row] = isGreatest ? Math.max(best[row], value) : Math.min(best[row], value);
            }
            boolean[] own = vector.nulls();
            nulls = nulls == null || own == null ? null : Masks.and(nulls, own);
        }
        return new LongVector(best, nulls);
    }
}
