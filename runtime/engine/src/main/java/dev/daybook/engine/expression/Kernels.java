package dev.daybook.engine.expression;

import dev.daybook.planner.function.Builtin;
import org.jspecify.annotations.Nullable;

/** Chooses the kernel for a call. */
final class Kernels {
    private Kernels() {}

    /** Null if the call has none. No operand may be a NULL literal or one that does not fit a long. */
    static @Nullable Kernel find(Signature signature) {
        if (signature.function() instanceof Comparison comparison) {
            return ComparisonKernels.compare(comparison, signature);
        } else if (signature.function() instanceof RoundedQuotient quotient) {
            return quotient.kernel();
        }
        if (!(signature.function() instanceof Builtin builtin)) {
            return null;
        }
        return switch (builtin) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, NEGATE, ABS, SIGN, ROUND, TRUNCATE, FLOOR, CEIL ->
                signature.isExact() ? ExactKernels.find(builtin, signature) : DoubleKernels.find(builtin);
            case CAST, TRY_CAST, CONVERT -> CastKernels.find(builtin, signature);
            case IN -> ComparisonKernels.isAmong(signature);
            case BETWEEN -> ComparisonKernels.isBetween(signature);
            case GREATEST, LEAST -> signature.isExact() ? ExactKernels.find(builtin, signature) : null;
            case LIKE, ILIKE, CONTAINS, STARTS_WITH, ENDS_WITH -> MatchKernels.find(builtin, signature);
            case SUBSTRING, LEFT, RIGHT, TRIM, LTRIM, RTRIM, LENGTH -> SliceKernels.find(builtin, signature);
            case CONCAT -> operands -> TextKernels.concat(operands, signature.arity());
            case UPPER -> operands -> TextKernels.changeCase(operands, 'a');
            case LOWER -> operands -> TextKernels.changeCase(operands, 'A');
            case ROW_ID -> RowIdKernel::apply;
            case DATE_ADD, DATE_DIFF, DATE_TRUNC, EXTRACT, YEAR, QUARTER, MONTH, DAY, LAST_DAY ->
                DateKernels.find(builtin, signature);
            default -> null;
        };
    }
}
