package dev.daybook.tests.differential;

import static dev.daybook.tests.differential.Expression.call;

import dev.daybook.tests.differential.Expression.Form;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;

/** Random expressions over some columns. Unless {@code risky}, divisions and casts are guarded. */
record RandomExpressions(Dice dice, List<Field> fields, boolean risky) {
    private static final List<Form> COMPARISONS =
            List.of(Form.EQUAL, Form.UNEQUAL, Form.LESS, Form.AT_MOST, Form.GREATER, Form.AT_LEAST);

    RandomExpressions over(List<Field> others) {
        return new RandomExpressions(dice, others, risky);
    }

    /** A condition, or with the given chance none. */
    Expression selector(int chanceOfNone) {
        return dice.percent(chanceOfNone) ? Expression.ALWAYS : condition(2);
    }

    Expression condition(int depth) {
        return switch (depth <= 0 ? -1 : dice.between(0, 11)) {
            case 0, 1 -> call(Form.AND, condition(depth - 1), condition(depth - 1));
            case 2, 3 -> call(Form.OR, condition(depth - 1), condition(depth - 1));
            case 4 -> call(Form.NOT, condition(depth - 1));
            case 5 -> guardedComparison();
            case 6 -> call(dice.pick(COMPARISONS), number(depth - 1), number(depth - 1));
            case 7 ->
                dice.percent(50)
                        ? call(Form.IS_TRUE, condition(depth - 1))
                        : call(Form.CASE, condition(0), condition(depth - 1), condition(0));
            default -> test(dice.pick(fields));
        };
    }

    /** A simple condition on one column. */
    Expression test(Field field) {
        Expression column = Expression.column(field);
        if (dice.percent(12)) {
            return dice.percent(50) ? call(Form.IS_NULL, column) : call(Form.NOT, call(Form.IS_NULL, column));
        } else if (field.type().equals(Type.BOOLEAN)) {
            return dice.percent(50) ? column : call(Form.NOT, column);
        }
        return switch (dice.between(0, 7)) {
            case 0 -> call(Form.IN, column, likely(field), likely(field), likely(field));
            case 1 -> call(Form.BETWEEN, column, likely(field), likely(field));
            case 2 ->
                field.type().equals(Type.STRING)
                        ? call(Form.STARTS_WITH, column, likely(field))
                        : call(dice.pick(COMPARISONS), column, leaf(field.type()));
            default -> call(dice.pick(COMPARISONS), column, likely(field));
        };
    }

    /** A value that a column of the type can be given. */
    Expression value(Type type, int depth) {
        if (type.isExact()) {
            return suited(number(depth), type);
        }
        return switch (depth <= 0 ? -1 : dice.between(0, 4)) {
            case 0, 1 -> choice(() -> value(type, depth - 1));
            case 2, 3 ->
                switch (type.sort()) {
                    case STRING -> call(Form.CONCAT, leaf(type), literal(type));
                    case DOUBLE -> call(Form.ADD, leaf(type), literal(type));
                    case BOOLEAN -> condition(depth);
                    default -> leaf(type);
                };
            default -> leaf(type);
        };
    }

    /** A value of the type for each group. */
    Expression aggregate(Type type) {
        if (!type.isExact()) {
            Form form =
                    type.equals(Type.DOUBLE) && dice.percent(50) ? Form.SUM : dice.pick(List.of(Form.MIN, Form.MAX));
            return dice.percent(20) ? literal(type) : call(form, value(type, 1));
        }
        return suited(
                switch (dice.between(0, 9)) {
                    case 0 -> call(Form.SUBTRACT, numericAggregate(), numericAggregate());
                    case 1 ->
                        call(
                                Form.DIVIDE,
                                numericAggregate(),
                                call(Form.NULLIF, numericAggregate(), Expression.number(0)));
                    default -> numericAggregate();
                },
                type);
    }

    private Expression numericAggregate() {
        return switch (dice.between(0, 5)) {
            case 0 -> call(Form.COUNT_ROWS);
            case 1 -> call(dice.pick(List.of(Form.COUNT, Form.COUNT_DISTINCT)), Expression.column(dice.pick(fields)));
            default ->
                call(
                        dice.pick(List.of(Form.SUM, Form.SUM, Form.SUM_DISTINCT, Form.AVG, Form.MIN, Form.MAX)),
                        number(dice.between(0, 1)));
        };
    }

    private Expression number(int depth) {
        return switch (depth <= 0 ? -1 : dice.between(0, 11)) {
            case 0, 1 -> call(dice.pick(List.of(Form.ADD, Form.SUBTRACT)), number(depth - 1), number(depth - 1));
            case 2 -> call(Form.MULTIPLY, number(depth - 1), number(0));
            case 3, 4 -> quotient(number(depth - 1), number(0));
            case 5 -> call(Form.ROUND, number(depth - 1), Expression.number(dice.between(0, 3)));
            case 6 -> cast(dice.percent(50) ? number(depth - 1) : leaf(Type.STRING));
            case 7, 8 -> choice(() -> number(depth - 1));
            case 9 -> call(Form.LENGTH, leaf(Type.STRING));
            default -> leaf(Type.INTEGER);
        };
    }

    private Expression quotient(Expression dividend, Expression divisor) {
        Expression zero = Expression.number(0);
        Expression bare = call(Form.DIVIDE, dividend, divisor);
        if (risky && dice.percent(40)) {
            return bare;
        }
        return dice.percent(50)
                ? call(Form.DIVIDE, dividend, call(Form.NULLIF, divisor, zero))
                : call(Form.CASE, call(Form.UNEQUAL, divisor, zero), bare, number(0));
    }

    private Expression cast(Expression operand) {
        Type type = dice.pick(List.of(Type.INTEGER, Type.decimal(4, 1), Type.decimal(30, 4)));
        Expression tried = Expression.cast(Form.TRY_CAST, operand, type);
        Expression bare = Expression.cast(Form.CAST, operand, type);
        if (risky && dice.percent(40)) {
            return bare;
        }
        return dice.percent(50) ? tried : call(Form.CASE, call(Form.IS_NULL, tried), number(0), bare);
    }

    /** The guard stands on either side of the term that it guards. */
    private Expression guardedComparison() {
        Expression divisor = leaf(Type.INTEGER);
        Expression comparison =
                call(dice.pick(COMPARISONS), call(Form.DIVIDE, number(0), divisor), literal(Type.INTEGER));
        Form junction = dice.pick(List.of(Form.AND, Form.OR));
        Expression guard = call(junction == Form.AND ? Form.UNEQUAL : Form.EQUAL, divisor, Expression.number(0));
        return dice.percent(50) ? call(junction, guard, comparison) : call(junction, comparison, guard);
    }

    private Expression choice(Supplier<Expression> branch) {
        return dice.percent(50)
                ? call(Form.CASE, condition(0), branch.get(), branch.get())
                : call(Form.COALESCE, branch.get(), branch.get());
    }

    private static Expression suited(Expression number, Type type) {
        return type.equals(Type.INTEGER) && number.type().scale() > 0
                ? call(Form.ROUND, number, Expression.number(0))
                : number;
    }

    private Expression leaf(Type type) {
        List<Field> alike =
                fields.stream().filter(field -> field.type().isLike(type)).toList();
        return alike.isEmpty() || dice.percent(20) ? literal(type) : Expression.column(dice.pick(alike));
    }

    private Expression likely(Field field) {
        if (field.equals(Field.PERIOD)) {
            return Expression.literal(dice.pick(List.of("2026-01", "2026-02", "2026-Q1")), Type.STRING);
        } else if (field.equals(Field.SOURCE_DATASET)) {
            return Expression.literal(dice.pick(List.of("ledger", "extra")), Type.STRING);
        }
        return literal(field.type());
    }

    private Expression literal(Type type) {
        return switch (type.sort()) {
            case INTEGER, DECIMAL ->
                Expression.number(
                        dice.percent(70)
                                ? BigDecimal.valueOf(dice.between(-1, 8))
                                : BigDecimal.valueOf(dice.between(-500, 2_000), dice.between(0, 3)));
            case DOUBLE -> Expression.literal(dice.pick(RandomTables.DOUBLES), type);
            case STRING -> Expression.literal(dice.pick(RandomTables.CODES), type);
            case BOOLEAN -> Expression.literal(dice.percent(50), type);
            case DATE -> Expression.literal(RandomTables.FIRST_DAY.plusDays(dice.between(-1, 20)), type);
        };
    }
}
