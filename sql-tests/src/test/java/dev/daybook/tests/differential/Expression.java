package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of the model. {@code value} is a column's name or a literal's value. */
record Expression(
        Form form,
        Type type,
        List<Expression> operands,
        @Nullable Object value) {
    /** What an expression does, and how it is written. {@code $type} stands for its own type. */
    enum Form {
        COLUMN(""),
        LITERAL(""),
        ADD("(%s + %s)"),
        SUBTRACT("(%s - %s)"),
        MULTIPLY("(%s * %s)"),
        DIVIDE("(%s / %s)"),
        ROUND("ROUND(%s, %s)"),
        CAST("CAST(%s AS $type)"),
        TRY_CAST("TRY_CAST(%s AS $type)"),
        CONCAT("(%s || %s)"),
        STARTS_WITH("STARTS_WITH(%s, %s)"),
        LENGTH("LEN(%s)"),
        EQUAL("(%s = %s)"),
        UNEQUAL("(%s <> %s)"),
        LESS("(%s < %s)"),
        AT_MOST("(%s <= %s)"),
        GREATER("(%s > %s)"),
        AT_LEAST("(%s >= %s)"),
        BETWEEN("(%s BETWEEN %s AND %s)"),
        IN("(%s IN (%s, %s, %s))"),
        IS_NULL("(%s IS NULL)"),
        IS_TRUE("(%s IS TRUE)"),
        AND("(%s AND %s)"),
        OR("(%s OR %s)"),
        NOT("(NOT %s)"),
        CASE("CASE WHEN %s THEN %s ELSE %s END"),
        COALESCE("COALESCE(%s, %s)"),
        NULLIF("NULLIF(%s, %s)"),
        COUNT_ROWS("COUNT(*)"),
        COUNT("COUNT(%s)"),
        COUNT_DISTINCT("COUNT(DISTINCT %s)"),
        SUM("SUM(%s)"),
        SUM_DISTINCT("SUM(DISTINCT %s)"),
        AVG("AVG(%s)"),
        MIN("MIN(%s)"),
        MAX("MAX(%s)");

        private final String template;

        Form(String template) {
            this.template = template;
        }
    }

    static final Expression ALWAYS = literal(true, Type.BOOLEAN);

    static Expression column(Field field) {
        return new Expression(Form.COLUMN, field.type(), List.of(), field.name());
    }

    static Expression literal(Object value, Type type) {
        return new Expression(Form.LITERAL, type, List.of(), value);
    }

    static Expression number(BigDecimal value) {
        boolean whole = value.scale() == 0 && Type.INTEGER.fits(value.abs());
        return literal(value, whole ? Type.INTEGER : Type.computed(value.scale()));
    }

    static Expression number(long value) {
        return number(BigDecimal.valueOf(value));
    }

    static Expression cast(Form form, Expression operand, Type type) {
        return new Expression(form, type, List.of(operand), null);
    }

    static Expression all(List<Expression> terms) {
        return terms.stream()
                .reduce((left, right) -> call(Form.AND, left, right))
                .orElse(ALWAYS);
    }

    static Expression call(Form form, Expression... operands) {
        return new Expression(form, resultType(form, operands), List.of(operands), null);
    }

    private static Type resultType(Form form, Expression... operands) {
        Type first = operands.length == 0 ? Type.INTEGER : operands[0].type;
        Type last = operands.length == 0 ? Type.INTEGER : operands[operands.length - 1].type;
        return switch (form) {
            case ADD, SUBTRACT, COALESCE -> wider(first, last);
            case CASE -> wider(operands[1].type, last);
            case MULTIPLY ->
                wider(first, last).equals(Type.INTEGER)
                        ? Type.INTEGER
                        : Type.computed(Math.min(
                                first.scale() + last.scale(), Math.max(18, Math.max(first.scale(), last.scale()))));
            case DIVIDE, AVG -> Type.computed(Math.max(18, first.scale()));
            case ROUND ->
                first.equals(Type.INTEGER)
                        ? first
                        : Type.computed(Math.min(first.scale(), Integer.parseInt(operands[1].sql())));
            case SUM, SUM_DISTINCT -> first.isExact() ? Type.computed(first.scale()) : first;
            case NULLIF, MIN, MAX, CONCAT -> first;
            case LENGTH, COUNT_ROWS, COUNT, COUNT_DISTINCT -> Type.INTEGER;
            default -> Type.BOOLEAN;
        };
    }

    private static Type wider(Type left, Type right) {
        return left.sort() == Type.Sort.DECIMAL || right.sort() == Type.Sort.DECIMAL
                ? Type.computed(Math.max(left.scale(), right.scale()))
                : left;
    }

    String name() {
        return String.valueOf(value);
    }

    boolean readsLookup() {
        return form == Form.COLUMN ? name().contains(".") : operands.stream().anyMatch(Expression::readsLookup);
    }

    /** The operands of a chain of ANDs. */
    List<Expression> terms() {
        return form == Form.AND
                ? operands.stream().flatMap(operand -> operand.terms().stream()).toList()
                : List.of(this);
    }

    String sql() {
        return switch (form) {
            case COLUMN -> name();
            case LITERAL ->
                value instanceof BigDecimal number
                        ? number.toPlainString()
                        : switch (type.sort()) {
                            case STRING -> "'" + name().replace("'", "''") + "'";
                            case DATE -> "DATE '" + value + "'";
                            case DOUBLE -> "CAST('" + value + "' AS double)";
                            default -> name();
                        };
            default ->
                form.template
                        .replace("$type", type.sql())
                        .formatted(operands.stream().map(Expression::sql).toArray());
        };
    }
}
