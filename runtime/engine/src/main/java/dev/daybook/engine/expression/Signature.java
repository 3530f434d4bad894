package dev.daybook.engine.expression;

import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call before any row is.
 *
 * @param literals the boxed value of each operand that is a literal, and null for any other
 */
record Signature(
        ScalarFunction function,
        ColumnType result,
        List<ColumnType> types,
        List<@Nullable Object> literals,
        boolean canFail) {
    static Signature of(RexCall call) {
        List<ColumnType> types = new ArrayList<>();
        List<@Nullable Object> literals = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            types.add(Expressions.typeOf(operand));
            literals.add(Literals.constant(operand));
        }
        ColumnType result = Expressions.typeOf(call);
        return call.getOperator() instanceof FunctionOperator operator
                ? new Signature(operator.function(), result, types, literals, operator.site() != null)
                : new Signature(Comparison.of(call.getKind()), result, types, literals, false);
    }

    int arity() {
        return types.size();
    }

    ColumnType type(int operand) {
        return types.get(operand);
    }

    /** The operand's boxed value if it is a literal other than NULL. */
    @Nullable
    Object literal(int operand) {
        return literals.get(operand);
    }

    boolean isExact() {
        return result.isExact() && types.stream().allMatch(ColumnType::isExact);
    }

    /** Whether this is a cast that only makes room for more digits. */
    boolean keepsStoredValues() {
        return function == Builtin.CAST && !canFail && isExact() && result.scale() == type(0).scale();
    }

    /** The reference result. Throws {@link ValueException}. */
    @Nullable
    Object apply(List<@Nullable Object> arguments) {
        return function.apply(arguments, types, result);
    }
}
