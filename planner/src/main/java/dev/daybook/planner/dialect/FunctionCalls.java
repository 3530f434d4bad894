package dev.daybook.planner.dialect;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The functions that are called by name, those on dates aside. */
final class FunctionCalls {
    private static final Set<Builtin> UNDER_OWN_NAME = EnumSet.of(
            Builtin.MOD,
            Builtin.ABS,
            Builtin.SIGN,
            Builtin.ROUND,
            Builtin.TRUNCATE,
            Builtin.FLOOR,
            Builtin.CEIL,
            Builtin.GREATEST,
            Builtin.LEAST,
            Builtin.UPPER,
            Builtin.LOWER,
            Builtin.LENGTH,
            Builtin.SUBSTRING,
            Builtin.TRIM,
            Builtin.LTRIM,
            Builtin.RTRIM,
            Builtin.CONTAINS,
            Builtin.STARTS_WITH,
            Builtin.ENDS_WITH,
            Builtin.LEFT,
            Builtin.RIGHT,
            Builtin.REPLACE,
            Builtin.POSITION,
            Builtin.YEAR,
            Builtin.QUARTER,
            Builtin.MONTH,
            Builtin.DAY,
            Builtin.LAST_DAY);

    private static final Map<String, Builtin> BUILTINS = ImmutableMap.<String, Builtin>builder()
            .putAll(Maps.uniqueIndex(UNDER_OWN_NAME, Builtin::name))
            .put("TRUNC", Builtin.TRUNCATE)
            .put("CEILING", Builtin.CEIL)
            .put("UCASE", Builtin.UPPER)
            .put("LCASE", Builtin.LOWER)
            .put("LEN", Builtin.LENGTH)
            .put("CHAR_LENGTH", Builtin.LENGTH)
            .put("CHARACTER_LENGTH", Builtin.LENGTH)
            .put("SUBSTR", Builtin.SUBSTRING)
            .put("BTRIM", Builtin.TRIM)
            .put("LOCATE", Builtin.POSITION)
            .buildOrThrow();

    private static final Map<String, String> LIBRARY_ALIASES = Map.of(
            "POW",
            "POWER",
            "TRANSLATE3",
            "TRANSLATE",
            "REGEXP_CONTAINS",
            "REGEXP_LIKE",
            "REGEXP_SUBSTR",
            "REGEXP_EXTRACT");

    private static final List<String> COMPOSED = List.of(
            "IF",
            "ISNULL",
            "COALESCE",
            "IFNULL",
            "NVL",
            "NULLIF",
            "CONCAT",
            "CONCAT_WS",
            "STRPOS",
            "TYPEOF",
            "NUM_NULLS",
            "NUM_NONNULLS");

    /** Each argument nests the sum one level deeper. */
    private static final int MOST_COUNTED = 100;

    private final Expressions expressions;
    private final Site site;

    FunctionCalls(Expressions expressions, Site site) {
        this.expressions = expressions;
        this.site = site;
    }

    static List<String> names() {
        return Stream.concat(BUILTINS.keySet().stream(), COMPOSED.stream()).toList();
    }

    Optional<RexNode> call(String name, List<RexNode> operands) {
        Builtin builtin = BUILTINS.get(name);
        if (builtin != null) {
            return Optional.of(expressions.apply(builtin, site, operands));
        }
        return Optional.ofNullable(
                switch (name) {
                    case "IF" -> new OperatorCalls(expressions, site).choice(counted(name, operands, 3, 3));
                    case "ISNULL" -> isNull(operands);
                    case "COALESCE" -> coalesce(counted(name, operands, 1, Integer.MAX_VALUE));
                    case "IFNULL", "NVL" -> coalesce(counted(name, operands, 2, 2));
                    case "NULLIF" ->
                        expressions.nullIf(counted(name, operands, 2, 2).get(0), operands.get(1));
                    case "CONCAT" ->
                        concat(operands.stream()
                                .map(part -> orEmpty(expressions.writtenCast(part, ColumnType.STRING, site)))
                                .toList());
                    case "CONCAT_WS" -> separated(counted(name, operands, 2, Integer.MAX_VALUE));
                    case "TYPEOF" -> typeName(counted(name, operands, 1, 1).get(0));
                    case "NUM_NULLS" -> count(counted(name, operands, 1, MOST_COUNTED), expressions::isNull);
                    case "NUM_NONNULLS" -> count(counted(name, operands, 1, MOST_COUNTED), expressions::isNotNull);
                    case "STRPOS" ->
                        expressions.apply(Builtin.POSITION, site, Lists.reverse(counted(name, operands, 2, 2)));
                    default ->
                        LibraryFunction.named(libraryName(name, operands))
                                .map(function -> function.call(expressions, site, operands))
                                .orElse(null);
                });
    }

    private static String libraryName(String name, List<RexNode> operands) {
        boolean ofNumber = !operands.isEmpty()
                && !Literals.isUntyped(operands.get(0))
                && Expressions.typeOf(operands.get(0)).isNumeric();
        return name.equals("TO_CHAR") && ofNumber
                ? LibraryFunction.NUMBER_TO_CHAR
                : LIBRARY_ALIASES.getOrDefault(name, name);
    }

    private RexNode count(List<RexNode> operands, UnaryOperator<RexNode> test) {
        return operands.stream()
                .map(operand -> expressions.writtenCast(test.apply(operand), ColumnType.INTEGER, site))
                .reduce((sum, next) -> expressions.apply(Builtin.ADD, site, List.of(sum, next)))
                .orElseThrow();
    }

    private RexNode isNull(List<RexNode> operands) {
        if (operands.size() != 1) {
            throw TypingException.invalid(
                    "calls ISNULL with " + operands.size() + " arguments, but it takes 1",
                    "to replace a NULL, write COALESCE");
        }
        return expressions.isNull(operands.get(0));
    }

    private RexNode coalesce(List<RexNode> operands) {
        return expressions.coalesce(expressions.unify(operands, site));
    }

    private RexNode concat(List<RexNode> parts) {
        return expressions.apply(Builtin.CONCAT, site, parts);
    }

    private RexNode orEmpty(RexNode text) {
        return coalesce(List.of(text, expressions.literal("", ColumnType.STRING)));
    }

    /** Puts the separator before each part that is not NULL, then drops the first. */
    private RexNode separated(List<RexNode> operands) {
        RexNode separator = operands.get(0);
        RexNode joined = concat(operands.stream()
                .skip(1)
                .map(part -> orEmpty(concat(List.of(separator, part))))
                .toList());
        RexNode length = expressions.apply(Builtin.LENGTH, site, List.of(separator));
        RexNode start =
                expressions.apply(Builtin.ADD, site, List.of(length, expressions.literal(1L, ColumnType.INTEGER)));
        return expressions.apply(Builtin.SUBSTRING, site, List.of(joined, start));
    }

    private RexNode typeName(RexNode operand) {
        return expressions.literal(
                Literals.isUntyped(operand) ? null : Expressions.typeOf(operand).toString(), ColumnType.STRING);
    }

    private static List<RexNode> counted(String name, List<RexNode> operands, int least, int most) {
        TypingException.checkCount(name, operands, least, most);
        return operands;
    }
}
