package dev.daybook.planner.function;

import static dev.daybook.planner.function.Expressions.typeOf;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * The result types of arithmetic. A decimal result has as many digits as any operands could need, up to 38, so it can
 * overflow only when that cap applies.
 */
final class NumericTyping {
    private NumericTyping() {}

    /** The operands are both exact or both doubles. */
    static Typed binary(Builtin function, List<RexNode> operands) {
        RexNode left = operands.get(0);
        RexNode right = operands.get(1);
        Object constant = Literals.constant(right);
        boolean mayDivideByZero = (function == Builtin.DIVIDE || function == Builtin.MOD)
                && (constant == null || Arithmetic.isZero(constant));
        if (typeOf(left).kind() == Kind.DOUBLE) {
            return new Typed(operands, ColumnType.DOUBLE, mayDivideByZero);
        }
        if (function != Builtin.DIVIDE && isInteger(left) && isInteger(right)) {
            return new Typed(operands, ColumnType.INTEGER, function != Builtin.MOD || mayDivideByZero);
        }
        int leftScale = typeOf(left).scale();
        int rightScale = typeOf(right).scale();
        int largerScale = Math.max(leftScale, rightScale);
        Typed typed = switch (function) {
            case MULTIPLY ->
                decimal(
                        operands,
                        digits(left) + digits(right),
                        Math.min(leftScale + rightScale, Math.max(ColumnType.QUOTIENT_SCALE, largerScale)));
            case DIVIDE ->
                decimal(
                        operands,
                        digits(left) + growthOfQuotient(right),
                        Math.max(ColumnType.QUOTIENT_SCALE, leftScale));
            case MOD -> decimal(operands, Math.min(digits(left), digits(right)), largerScale);
            default -> decimal(operands, Math.max(digits(left), digits(right)) + 1, largerScale);
        };
        return new Typed(operands, typed.type(), typed.canFail() || mayDivideByZero);
    }

    /** For ROUND and TRUNCATE, whose second operand is the digits to keep, and FLOOR and CEIL, which keep none. */
    static Typed rounding(Builtin function, List<RexNode> operands) {
        ColumnType type = typeOf(operands.get(0));
        Object kept = operands.size() > 1 ? Literals.constant(operands.get(1)) : Long.valueOf(0);
        boolean keepsAll = kept instanceof Long digits && digits >= type.scale();
        boolean mayGrow = function != Builtin.TRUNCATE && !keepsAll;
        if (type.kind() != Kind.DECIMAL) {
            return new Typed(operands, type, mayGrow && type.isExact());
        }
        int scale = kept instanceof Long digits ? (int) Math.max(0, Math.min(digits, type.scale())) : type.scale();
        return decimal(operands, type.integerDigits() + (mayGrow ? 1 : 0), scale);
    }

    /** The type with room for all of these exact operands, as far as 38 digits go. */
    static ColumnType holding(List<RexNode> operands) {
        if (operands.stream().allMatch(NumericTyping::isInteger)) {
            return ColumnType.INTEGER;
        }
        int digits = operands.stream().mapToInt(NumericTyping::digits).max().orElseThrow();
        int scale = operands.stream()
                .mapToInt(operand -> typeOf(operand).scale())
                .max()
                .orElseThrow();
        return decimal(operands, digits, scale).type();
    }

    private static boolean isInteger(RexNode node) {
        return typeOf(node).kind() == Kind.INTEGER;
    }

    /** The digits before the point. An integer literal counts only those that it has. */
    private static int digits(RexNode node) {
        return Literals.constant(node) instanceof Long value
                ? BigDecimal.valueOf(value).precision()
                : typeOf(node).integerDigits();
    }

    /** The digits that dividing by this can add before the point. */
    private static int growthOfQuotient(RexNode divisor) {
        return Literals.constant(divisor) instanceof BigDecimal value
                ? Math.max(0, value.scale() - value.precision() + 1)
                : typeOf(divisor).scale();
    }

    private static Typed decimal(List<RexNode> operands, int digits, int scale) {
        int precision = Math.max(1, digits + scale);
        return new Typed(
                operands,
                ColumnType.decimal(Math.min(precision, ColumnType.MAX_PRECISION), scale),
                precision > ColumnType.MAX_PRECISION);
    }
}
