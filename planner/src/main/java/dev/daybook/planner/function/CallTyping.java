package dev.daybook.planner.function;

import static dev.daybook.planner.function.Expressions.typeOf;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Checks one call of a {@link Builtin} against its signature, and fills in the operands that may be left out. */
final class CallTyping {
    private static final int ANY_NUMBER = Integer.MAX_VALUE;

    private final Expressions expressions;
    private final Coercion coercion;
    private final Parameters as;
    private final Builtin function;
    private final Site site;
    private final List<RexNode> given;

    CallTyping(Expressions expressions, Coercion coercion, Builtin function, Site site, List<RexNode> given) {
        this.expressions = expressions;
        this.coercion = coercion;
        this.as = new Parameters(coercion, RexPrinter.spelling(function), site);
        this.function = function;
        this.site = site;
        this.given = given;
    }

    Typed derive() {
        return switch (function) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD ->
                NumericTyping.binary(function, coercion.comparable(take(2, as::number, as::number)));
            case NEGATE, ABS, SIGN -> signed(take(1, as::number));
            case ROUND, TRUNCATE ->
                NumericTyping.rounding(function, orElse(take(1, as::number, as::integer), 0L, ColumnType.INTEGER));
            case FLOOR, CEIL -> NumericTyping.rounding(function, take(1, as::number));
            case GREATEST, LEAST -> extreme();
            case LIKE, ILIKE -> like(take(2, as::text, as::text, as::text));
            case CONCAT -> concat();
            case UPPER, LOWER -> safe(ColumnType.STRING, take(1, as::text));
            case LENGTH -> safe(ColumnType.INTEGER, take(1, as::text));
            case SUBSTRING -> substring(take(2, as::text, as::integer, as::integer));
            case TRIM, LTRIM, RTRIM ->
                safe(ColumnType.STRING, orElse(take(1, as::text, as::text), " ", ColumnType.STRING));
            case CONTAINS, STARTS_WITH, ENDS_WITH -> safe(ColumnType.BOOLEAN, take(2, as::text, as::text));
            case LEFT, RIGHT -> safe(ColumnType.STRING, take(2, as::text, as::integer));
            case REPLACE -> safe(ColumnType.STRING, take(3, as::text, as::text, as::text));
            case POSITION -> safe(ColumnType.INTEGER, take(2, as::text, as::text, as::integer));
            case DATE_ADD -> move(take(3, this::unit, as::integer, as::moment));
            case DATE_DIFF -> measure(take(3, this::unit, as::moment, as::moment));
            case DATE_TRUNC -> truncate(take(2, this::unit, as::moment));
            case EXTRACT -> safe(ColumnType.INTEGER, checkUnit(take(2, this::unit, as::moment)));
            case YEAR, QUARTER, MONTH, DAY -> safe(ColumnType.INTEGER, take(1, as::dated));
            case LAST_DAY -> safe(ColumnType.DATE, take(1, as::dated));
            case ROW_ID -> safe(ColumnType.STRING, take(3, as::integer, as::integer, as::integer));
            case CAST, TRY_CAST, CONVERT, IN, BETWEEN, NULLIF, IS_NOT_DISTINCT ->
                throw new IllegalArgumentException(function + " has a method of its own in Expressions");
        };
    }

    private static Typed safe(ColumnType type, List<RexNode> operands) {
        return new Typed(operands, type, false);
    }

    private Typed signed(List<RexNode> operands) {
        ColumnType type = typeOf(operands.get(0));
        return function == Builtin.SIGN
                ? safe(type.isExact() ? ColumnType.INTEGER : type, operands)
                : new Typed(operands, type, type.kind() == Kind.INTEGER);
    }

    private Typed extreme() {
        TypingException.checkCount(function.name(), given, 1, ANY_NUMBER);
        List<RexNode> operands = coercion.unify(given, site);
        return safe(Expressions.widest(operands), operands);
    }

    private Typed like(List<RexNode> operands) {
        String escape = operands.size() > 2 ? (String) Literals.constant(operands.get(2)) : null;
        if (escape != null && Literals.constant(operands.get(1)) instanceof String pattern) {
            try {
                LikePattern.compile(pattern, escape, false);
                return safe(ColumnType.BOOLEAN, operands);
            } catch (ValueException e) {
                throw TypingException.invalid(e.getMessage(), "");
            }
        }
        return new Typed(operands, ColumnType.BOOLEAN, operands.size() > 2);
    }

    private Typed concat() {
        TypingException.checkCount(function.name(), given, 1, ANY_NUMBER);
        return safe(
                ColumnType.STRING,
                given.stream()
                        .map(part -> typeOf(part).kind() == Kind.BINARY
                                ? as.text(part)
                                : coercion.cast(part, ColumnType.STRING, site))
                        .toList());
    }

    private static Typed substring(List<RexNode> operands) {
        boolean safe =
                operands.size() == 2 || (Literals.constant(operands.get(2)) instanceof Long length && length >= 0);
        return new Typed(operands, ColumnType.STRING, !safe);
    }

    private Typed move(List<RexNode> operands) {
        checkUnit(operands);
        RexNode moment = operands.get(2);
        if (typeOf(moment).kind() == Kind.DATE && unitOf(operands).isWithinDay()) {
            moment = coercion.cast(moment, ColumnType.TIMESTAMP, site);
        }
        ColumnType type = typeOf(moment);
        return new Typed(List.of(operands.get(0), operands.get(1), moment), type, type.kind() != Kind.TIME);
    }

    private Typed measure(List<RexNode> operands) {
        List<RexNode> ends = coercion.comparable(checkUnit(operands).subList(1, 3));
        return safe(ColumnType.INTEGER, List.of(operands.get(0), ends.get(0), ends.get(1)));
    }

    private Typed truncate(List<RexNode> operands) {
        return safe(typeOf(operands.get(1)), checkUnit(operands));
    }

    private List<RexNode> checkUnit(List<RexNode> operands) {
        DateUnit unit = unitOf(operands);
        if (typeOf(operands.get(operands.size() - 1)).kind() == Kind.TIME && !unit.isWithinDay()) {
            throw TypingException.mismatch("uses the unit " + unit + " on a time of day", "");
        }
        return operands;
    }

    private static DateUnit unitOf(List<RexNode> operands) {
        return DateUnit.valueOf((String) requireNonNull(Literals.constant(operands.get(0))));
    }

    /** Passes each operand through its parameter's check. Parameters after the first {@code least} are optional. */
    @SafeVarargs
    private List<RexNode> take(int least, UnaryOperator<RexNode>... parameters) {
        TypingException.checkCount(function.name(), given, least, parameters.length);
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : given) {
            operands.add(parameters[operands.size()].apply(operand));
        }
        return operands;
    }

    private List<RexNode> orElse(List<RexNode> operands, Object second, ColumnType type) {
        return operands.size() > 1 ? operands : List.of(operands.get(0), expressions.literal(second, type));
    }

    private RexNode unit(RexNode operand) {
        List<DateUnit> allowed = Arrays.stream(DateUnit.values())
                .filter(unit -> function == Builtin.EXTRACT || unit.isLength())
                .toList();
        String name = Literals.constant(operand) instanceof String text ? text : "";
        DateUnit unit = DateUnit.named(name)
                .filter(allowed::contains)
                .orElseThrow(() -> TypingException.invalid(
                        name.isEmpty()
                                ? "needs a unit of time, such as 'month'"
                                : "cannot use the unit " + name + " here",
                        Suggestions.hint(name, Lists.transform(allowed, DateUnit::name))));
        return expressions.literal(unit.name(), ColumnType.STRING);
    }
}
