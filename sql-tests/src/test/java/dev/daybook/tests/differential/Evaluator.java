package dev.daybook.tests.differential;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the expressions of one operation, a row at a time, and notes each failure that the run may report. */
final class Evaluator {
    private final int operation;
    private final Set<Failure.Cause> possible;

    /** The columns that an expression sees, and for aggregates the rows of the group. */
    interface Bindings {
        @Nullable
        Object get(String name);

        default List<Row> group() {
            return List.of();
        }
    }

    Evaluator(int operation, Set<Failure.Cause> possible) {
        this.operation = operation;
        this.possible = possible;
    }

    @Nullable
    Object compute(Expression expression, Bindings scope) {
        return noted(value(expression, scope));
    }

    /** A computed value, as a column holds it. */
    @Nullable
    Object assign(Step.Assign assign, Bindings scope) {
        return noted(fit(value(assign.expression(), scope), assign.field().type()));
    }

    /** A stored value, which may not be rounded. */
    @Nullable
    Object convert(@Nullable Object value, Type type) {
        Object fitted = fit(value, type);
        boolean lost = value instanceof BigDecimal number
                && !(fitted instanceof BigDecimal kept && kept.compareTo(number) == 0);
        return noted(lost ? failure("BAD_DATA") : fitted);
    }

    /** TRUE, FALSE or a failure. */
    Object holds(Expression condition, Bindings scope) {
        Object value = noted(value(condition, scope));
        return value instanceof Failure && !cannotBe(true, condition, scope)
                ? value
                : Boolean.valueOf(Boolean.TRUE.equals(value));
    }

    Failure fail(String code) {
        Failure failure = failure(code);
        possible.addAll(failure.causes());
        return failure;
    }

    /** A NULL term settles that a row is not selected, so the terms that fail need not be computed. */
    private boolean cannotBe(boolean wanted, Expression condition, Bindings scope) {
        List<Expression> operands = condition.operands();
        return switch (condition.form()) {
            case NOT -> cannotBe(!wanted, operands.get(0), scope);
            case AND, OR ->
                wanted == (condition.form() == Expression.Form.AND)
                        ? operands.stream().anyMatch(operand -> cannotBe(wanted, operand, scope))
                        : operands.stream().allMatch(operand -> cannotBe(wanted, operand, scope));
            default -> {
                Object value = value(condition, scope);
                yield !(value instanceof Failure) && !Boolean.valueOf(wanted).equals(value);
            }
        };
    }

    private @Nullable Object value(Expression expression, Bindings scope) {
        List<Expression> operands = expression.operands();
        return switch (expression.form()) {
            case COLUMN -> scope.get(expression.name());
            case LITERAL -> expression.value();
            case IS_TRUE -> holds(operands.get(0), scope);
            case CASE -> {
                Object chosen = holds(operands.get(0), scope);
                yield chosen instanceof Boolean first
                        ? fit(value(operands.get(first ? 1 : 2), scope), expression.type())
                        : chosen;
            }
            case COALESCE -> {
                Object first = value(operands.get(0), scope);
                yield fit(first == null ? value(operands.get(1), scope) : first, expression.type());
            }
            case COUNT_ROWS -> BigDecimal.valueOf(scope.group().size());
            case COUNT, COUNT_DISTINCT, SUM, SUM_DISTINCT, AVG, MIN, MAX -> aggregate(expression, scope.group());
            default -> {
                List<@Nullable Object> values = new ArrayList<>(operands.size());
                operands.forEach(operand -> values.add(value(operand, scope)));
                yield call(expression, values);
            }
        };
    }

    private @Nullable Object call(Expression call, List<@Nullable Object> values) {
        Object first = values.get(0);
        return switch (call.form()) {
            case AND -> junction(false, values);
            case OR -> junction(true, values);
            case IS_NULL -> first instanceof Failure ? first : Boolean.valueOf(first == null);
            case BETWEEN ->
                junction(
                        false,
                        Arrays.asList(
                                test(Expression.Form.AT_LEAST, first, values.get(1)),
                                test(Expression.Form.AT_MOST, first, values.get(2))));
            case IN ->
                junction(
                        true,
                        Lists.<@Nullable Object, @Nullable Object>transform(
                                values.subList(1, values.size()), item -> test(Expression.Form.EQUAL, first, item)));
            case NULLIF -> {
                Object same = test(Expression.Form.EQUAL, first, values.get(1));
                yield same instanceof Failure ? same : Boolean.TRUE.equals(same) ? null : first;
            }
            default -> strict(call.form(), call.type(), first, values.get(values.size() - 1));
        };
    }

    private @Nullable Object test(Expression.Form comparison, @Nullable Object left, @Nullable Object right) {
        return strict(comparison, Type.BOOLEAN, left, right);
    }

    private static @Nullable Object junction(boolean decisive, List<@Nullable Object> values) {
        if (values.contains(decisive)) {
            return decisive;
        }
        Failure failure = Failure.among(values);
        return failure != null ? failure : values.contains(null) ? null : Boolean.valueOf(!decisive);
    }

    /** A function that is NULL if an operand is. One with a single operand gets it twice. */
    private @Nullable Object strict(Expression.Form form, Type type, @Nullable Object left, @Nullable Object right) {
        Failure failure = Failure.among(Arrays.asList(left, right));
        if (left == null || right == null) {
            noted(failure);
            return null;
        } else if (failure != null) {
            return failure;
        }
        return switch (form) {
            case ADD ->
                left instanceof Double number
                        ? Double.valueOf(number + (Double) right)
                        : fit(((BigDecimal) left).add((BigDecimal) right), type);
            case SUBTRACT -> fit(((BigDecimal) left).subtract((BigDecimal) right), type);
            case MULTIPLY -> fit(((BigDecimal) left).multiply((BigDecimal) right), type);
            case DIVIDE ->
                ((BigDecimal) right).signum() == 0
                        ? failure("DIVISION_BY_ZERO")
                        : fit(((BigDecimal) left).divide((BigDecimal) right, type.scale(), RoundingMode.HALF_UP), type);
            case ROUND -> fit(left, type);
            case CAST -> cast(left, type);
            case TRY_CAST -> cast(left, type) instanceof BigDecimal number ? number : null;
            case CONCAT -> (String) left + right;
            case STARTS_WITH -> ((String) left).startsWith((String) right);
            case LENGTH -> BigDecimal.valueOf(((String) left).codePoints().count());
            case NOT -> !(Boolean) left;
            case EQUAL -> Order.compare(left, right) == 0;
            case UNEQUAL -> Order.compare(left, right) != 0;
            case LESS -> Order.compare(left, right) < 0;
            case AT_MOST -> Order.compare(left, right) <= 0;
            case GREATER -> Order.compare(left, right) > 0;
            case AT_LEAST -> Order.compare(left, right) >= 0;
            default -> throw new IllegalArgumentException(form.name());
        };
    }

    private @Nullable Object cast(Object value, Type type) {
        if (value instanceof String text) {
            return text.matches("[0-9]+") ? fit(new BigDecimal(text), type) : failure("BAD_DATA");
        }
        return fit(value, type);
    }

    private @Nullable Object aggregate(Expression call, List<Row> group) {
        Expression.Form form = call.form();
        boolean distinct = form == Expression.Form.COUNT_DISTINCT || form == Expression.Form.SUM_DISTINCT;
        Set<@Nullable Object> seen = new HashSet<>();
        List<Object> values = new ArrayList<>();
        for (Row row : group) {
            Object value = noted(value(call.operands().get(0), row::get));
            if (value != null && (!distinct || seen.add(Order.canonical(value)))) {
                values.add(value);
            }
        }
        Failure failure = Failure.among(values);
        if (failure != null) {
            return failure;
        }
        BigDecimal count = BigDecimal.valueOf(values.size());
        // An aggregate is computed for each group, even where a CASE around it would not use it.
        return noted(
                switch (form) {
                    case COUNT, COUNT_DISTINCT -> count;
                    case MIN -> values.stream().min(Order::compare).orElse(null);
                    case MAX -> values.stream().max(Order::compare).orElse(null);
                    case AVG -> strict(Expression.Form.DIVIDE, call.type(), sum(values), count);
                    default -> fit(sum(values), call.type());
                });
    }

    private static @Nullable Object sum(List<Object> values) {
        return values.stream()
                .reduce((left, right) -> left instanceof BigDecimal number
                        ? number.add((BigDecimal) right)
                        : Double.valueOf((Double) left + (Double) right))
                .orElse(null);
    }

    private @Nullable Object fit(@Nullable Object value, Type type) {
        if (!(value instanceof BigDecimal number)) {
            return value;
        }
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        return type.fits(rounded) ? rounded : failure("OVERFLOW");
    }

    private Failure failure(String code) {
        return new Failure(Set.of(new Failure.Cause(operation, code)));
    }

    private @Nullable Object noted(@Nullable Object value) {
        if (value instanceof Failure failure) {
            possible.addAll(failure.causes());
        }
        return value;
    }
}
