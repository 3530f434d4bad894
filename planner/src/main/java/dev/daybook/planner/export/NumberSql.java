package dev.daybook.planner.export;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Arithmetic;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** SQL that follows {@link Arithmetic}. */
final class NumberSql {
    private final Call call;
    private final Select select;
    private final Term left;
    private final ColumnType type;

    private NumberSql(Call call) {
        this.call = call;
        this.select = call.select();
        this.left = call.operand(0);
        this.type = call.type();
    }

    static String of(Builtin function, Call call) {
        NumberSql sql = new NumberSql(call);
        if (function == Builtin.DIVIDE || function == Builtin.MOD) {
            call.failIf(call.operand(1) + " = 0", ErrorCode.DIVISION_BY_ZERO, "divides ", call.operand(0), " by zero");
        }
        return call.operand(0).type().isExact() ? sql.exact(function) : sql.floating(function);
    }

    private String floating(Builtin function) {
        Term right = call.last();
        return switch (function) {
            case ADD -> call.let("%s + %s", left, right);
            case SUBTRACT -> call.let("%s - %s", left, right);
            case MULTIPLY -> call.let("%s * %s", left, right);
            case DIVIDE -> call.let("%s / CASE WHEN %2$s <> 0 THEN %2$s END", left, right);
            case NEGATE -> call.let("-%s", left);
            case ABS -> call.let("abs(%s)", left);
            default -> throw call.refusal(function + " of a double");
        };
    }

    private String exact(Builtin function) {
        if (function == Builtin.SIGN) {
            return call.let(
                    "CAST(CASE WHEN %1$s > 0 THEN 1 WHEN %1$s < 0 THEN -1 WHEN %1$s = 0 THEN 0 END AS BIGINT)", left);
        }
        Term right = call.last();
        String computed = switch (function) {
            case ADD -> sum(left, '+', right).value();
            case SUBTRACT -> sum(left, '-', right).value();
            case MULTIPLY -> product(right);
            case DIVIDE -> call.target().quotient(call);
            case MOD -> remainder(right);
            case NEGATE -> negated();
            case ABS -> call.let("CASE WHEN %1$s < 0 THEN %2$s ELSE %1$s END", left, negated());
            default -> rounded(function);
        };
        String value = call.let("TRY_CAST(%s AS %s)", computed, call.target().type(type));
        call.failIf(
                value + " IS NULL",
                ErrorCode.OVERFLOW,
                "cannot fit what " + function + " makes of ",
                left,
                " into " + type);
        return value;
    }

    /** Spark's own negation keeps only 34 digits. */
    private String negated() {
        return sum(call.target().literal(0L, ColumnType.INTEGER), '-', left).value();
    }

    private Term sum(Term first, char operator, Term second) {
        String sum =
                call.target().tried(Decimals.fit(select, first, type), operator, Decimals.fit(select, second, type));
        return new Term(call.let("%s", sum), type);
    }

    private String product(Term right) {
        if (type.equals(ColumnType.INTEGER)) {
            return call.target().tried(left, '*', right);
        }
        int scale = left.type().scale() + right.type().scale();
        if (scale > ColumnType.MAX_PRECISION) {
            throw call.refusal("a product with more than 38 decimal places");
        } else if (scale == type.scale() || digits(left, right) <= ColumnType.MAX_PRECISION) {
            return rounded(left, right).value();
        }
        // In full it may not fit. Its three parts have one sign, and only that of the two fractions needs rounding.
        Term leftWhole = whole(left);
        Term rightWhole = whole(right);
        Term leftFraction = fraction(left, leftWhole);
        return sum(
                        sum(rounded(leftWhole, right), '+', rounded(leftFraction, rightWhole)),
                        '+',
                        rounded(leftFraction, fraction(right, rightWhole)))
                .value();
    }

    private static int digits(Term first, Term second) {
        return Decimals.digits(first.type()) + Decimals.digits(second.type());
    }

    /** The product, computed in full. DuckDB would give it no more digits than its operands have. */
    private Term rounded(Term first, Term second) {
        int precision = Math.min(digits(first, second), ColumnType.MAX_PRECISION);
        String product = call.target()
                .tried(
                        Decimals.fit(
                                select,
                                first,
                                ColumnType.decimal(precision, first.type().scale())),
                        '*',
                        Decimals.fit(
                                select,
                                second,
                                ColumnType.decimal(precision, second.type().scale())));
        return new Term(call.let("TRY_CAST(%s AS %s)", product, call.target().type(type)), type);
    }

    private Term whole(Term number) {
        return new Term(call.let("CAST(%s AS DECIMAL(38,0))", call.target().truncated(number)), Decimals.widest(0));
    }

    private Term fraction(Term number, Term whole) {
        ColumnType wide = Decimals.widest(number.type().scale());
        return new Term(
                call.let("%s - %s", Decimals.fit(select, number, wide), Decimals.fit(select, whole, wide)), wide);
    }

    private String remainder(Term right) {
        List<String> unscaled = new ArrayList<>();
        for (Term operand : List.of(left, right)) {
            Term aligned = Decimals.widest(select, operand, type.scale());
            if (operand.type().integerDigits() + type.scale() > ColumnType.MAX_PRECISION) {
                call.refuseIf(aligned + " IS NULL", "MOD with", operand);
            }
            unscaled.add(Decimals.unscaled(select, aligned));
        }
        String remainder = call.let("%s %% NULLIF(%s, 0)", unscaled.get(0), unscaled.get(1));
        return Decimals.scaled(select, remainder, type.scale()).value();
    }

    private String rounded(Builtin function) {
        Object kept = call.operands().size() > 1 ? call.operand(1).constant() : Long.valueOf(0);
        int scale = left.type().scale();
        if (!(kept instanceof Long places) || places <= scale - ColumnType.MAX_PRECISION) {
            throw call.refusal(function + " to such a number of places");
        } else if (places >= scale || (function == Builtin.ROUND && places >= 0)) {
            return Decimals.fit(select, left, type).value();
        }
        String digits = Decimals.unscaled(select, left);
        String unit = Decimals.power(select, scale - places.intValue());
        String dropped = call.let("%s %% %s", digits, unit);
        String carry = switch (function) {
            case FLOOR -> call.let("CASE WHEN %s < 0 THEN -1 ELSE 0 END", dropped);
            case CEIL -> call.let("CASE WHEN %s > 0 THEN 1 ELSE 0 END", dropped);
            case ROUND ->
                call.let("CASE WHEN %1$s * 2 >= %2$s THEN 1 WHEN %1$s * -2 >= %2$s THEN -1 ELSE 0 END", dropped, unit);
            default -> "0";
        };
        Term towardZero = Decimals.scaled(select, call.let("%s - %s", digits, dropped), scale);
        Term step = Decimals.scaled(select, call.let("%s * %s", carry, unit), scale);
        return sum(towardZero, '+', step).value();
    }
}
