package dev.daybook.engine.expression;

import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cast or ROUND of an exact quotient to fewer decimals, as one function of the dividend and the divisor. */
record RoundedQuotient(Signature rounding, Signature division) implements ScalarFunction {
    /** The two calls as one, or null if the outer one does something else to the quotient. */
    static @Nullable Signature fuse(Signature outer, Signature division) {
        boolean rounds = outer.function() == Builtin.CAST
                || (outer.function() == Builtin.ROUND
                        && outer.literal(1) instanceof Long digits
                        && digits == outer.result().scale());
        if (!rounds
                || !outer.isExact()
                || outer.result().scale() >= division.result().scale()) {
            return null;
        }
        return new Signature(
                new RoundedQuotient(outer, division),
                outer.result(),
                division.types(),
                division.literals(),
                outer.canFail() || division.canFail());
    }

    @Override
    public String name() {
        return "ROUNDED_QUOTIENT";
    }

    @Override
    public @Nullable Object apply(List<@Nullable Object> arguments, List<ColumnType> types, ColumnType result) {
        List<@Nullable Object> outer = new ArrayList<>(rounding.literals());
        outer.set(0, division.apply(arguments));
        return rounding.apply(outer);
    }

    Kernel kernel() {
        return Quotients.kernel(division, rounding.result());
    }
}
