package dev.daybook.planner.function;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * The rules of arithmetic. An exact result is computed in full, rounded once, half away from zero, to the result's scale,
 * and refused if it does not fit. {@link NumericTyping} chooses the result types.
 */
public final class Arithmetic {
    /** No double has a digit further than this from the point. */
    private static final int FURTHEST_DIGIT = 400;

    private Arithmetic() {}

    public static Object add(Object left, Object right, ColumnType result) {
        if (left instanceof Double a && right instanceof Double b) {
            return a + b;
        }
        return Conversions.fit(Values.toDecimal(left).add(Values.toDecimal(right)), result);
    }

    public static Object subtract(Object left, Object right, ColumnType result) {
        if (left instanceof Double a && right instanceof Double b) {
            return a - b;
        }
        return Conversions.fit(Values.toDecimal(left).subtract(Values.toDecimal(right)), result);
    }

    public static Object multiply(Object left, Object right, ColumnType result) {
        if (left instanceof Double a && right instanceof Double b) {
            return a * b;
        }
        return Conversions.fit(Values.toDecimal(left).multiply(Values.toDecimal(right)), result);
    }

    public static Object divide(Object left, Object right, ColumnType result) {
        checkDivisor(left, right);
        if (left instanceof Double a && right instanceof Double b) {
            return a / b;
        }
        return Conversions.fit(
                Values.toDecimal(left).divide(Values.toDecimal(right), result.scale(), RoundingMode.HALF_UP), result);
    }

    static Object remainder(Object left, Object right, ColumnType result) {
        checkDivisor(left, right);
        if (left instanceof Double a && right instanceof Double b) {
            return a % b;
        }
        return Conversions.fit(Values.toDecimal(left).remainder(Values.toDecimal(right)), result);
    }

    static Object negate(Object value, ColumnType result) {
        if (value instanceof Double number) {
            return -number;
        }
        return Conversions.fit(Values.toDecimal(value).negate(), result);
    }

    static Object abs(Object value, ColumnType result) {
        if (value instanceof Double number) {
            return Math.abs(number);
        }
        return Conversions.fit(Values.toDecimal(value).abs(), result);
    }

    static Object sign(Object value) {
        if (value instanceof Double number) {
            return Math.signum(number);
        }
        return (long) Values.toDecimal(value).signum();
    }

    /** A double is rounded as it prints, so 2.675 becomes 2.68. */
    static Object round(Object value, long digits, RoundingMode mode, ColumnType result) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            return value;
        }
        BigDecimal exact = Values.toDecimal(value);
        BigDecimal rounded = exact.setScale((int) Math.max(-FURTHEST_DIGIT, Math.min(digits, exact.scale())), mode);
        return value instanceof Double ? Double.valueOf(rounded.toString()) : Conversions.fit(rounded, result);
    }

    static boolean isZero(Object number) {
        return number instanceof Double value
                ? value == 0
                : Values.toDecimal(number).signum() == 0;
    }

    private static void checkDivisor(Object dividend, Object divisor) {
        if (isZero(divisor)) {
            throw new ValueException(ErrorCode.DIVISION_BY_ZERO, "divides " + Values.quote(dividend) + " by zero");
        }
    }
}
