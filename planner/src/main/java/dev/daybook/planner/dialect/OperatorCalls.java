package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The operators and predicates, whose operands the grammar has already counted. */
final class OperatorCalls {
    private final Expressions expressions;
    private final Site site;

    OperatorCalls(Expressions expressions, Site site) {
        this.expressions = expressions;
        this.site = site;
    }

    Optional<RexNode> call(String name, List<RexNode> operands) {
        String positive = name.replace("NOT ", "").replace("NEGATED ", "");
        if (operands.isEmpty()) {
            return Optional.empty();
        }
        if (name.endsWith(" SOME") || name.endsWith(" ALL")) {
            return Optional.of(quantified(name, operands));
        }
        if (name.equals("IS NOT NULL")) {
            return Optional.of(expressions.isNotNull(operands.get(0)));
        }
        Optional<RexNode> call = Optional.ofNullable(
                operands.size() == 1 ? unary(positive, operands.get(0)) : positive(positive, operands));
        return positive.equals(name) ? call : call.map(expressions::not);
    }

    private @Nullable RexNode unary(String name, RexNode operand) {
        return switch (name) {
            case "NOT" -> expressions.not(operand);
            case "IS NULL" -> expressions.isNull(operand);
            case "IS UNKNOWN" -> expressions.isNull(expressions.condition(operand));
            case "IS TRUE" -> expressions.isTrue(operand);
            case "IS FALSE" -> expressions.isTrue(expressions.not(operand));
            case "-" -> expressions.apply(Builtin.NEGATE, site, List.of(operand));
            case "IS JSON VALUE", "IS JSON OBJECT", "IS JSON ARRAY", "IS JSON SCALAR" ->
                library(name, List.of(operand));
            case "+" ->
                Expressions.typeOf(operand).isNumeric()
                        ? operand
                        : add(expressions.literal(0L, ColumnType.INTEGER), operand);
            default -> null;
        };
    }

    private @Nullable RexNode positive(String name, List<RexNode> operands) {
        RexNode left = operands.get(0);
        RexNode right = operands.get(1);
        return switch (name) {
            case "AND" -> expressions.and(operands);
            case "OR" -> expressions.or(operands);
            case "=" -> expressions.compare(SqlKind.EQUALS, left, right);
            case "<>", "!=" -> expressions.compare(SqlKind.NOT_EQUALS, left, right);
            case "<" -> expressions.compare(SqlKind.LESS_THAN, left, right);
            case "<=" -> expressions.compare(SqlKind.LESS_THAN_OR_EQUAL, left, right);
            case ">" -> expressions.compare(SqlKind.GREATER_THAN, left, right);
            case ">=" -> expressions.compare(SqlKind.GREATER_THAN_OR_EQUAL, left, right);
            case "<=>" -> expressions.isNotDistinct(left, right);
            case "IS DISTINCT FROM" -> expressions.not(expressions.isNotDistinct(left, right));
            case "IN" -> expressions.in(left, operands.subList(1, operands.size()));
            case "BETWEEN ASYMMETRIC" -> expressions.between(left, right, operands.get(2));
            case "BETWEEN SYMMETRIC" ->
                expressions.or(List.of(
                        expressions.between(left, right, operands.get(2)),
                        expressions.between(left, operands.get(2), right)));
            case "LIKE" -> expressions.apply(Builtin.LIKE, site, operands);
            case "ILIKE" -> expressions.apply(Builtin.ILIKE, site, operands);
            case "SIMILAR TO", "POSIX REGEX CASE SENSITIVE", "POSIX REGEX CASE INSENSITIVE" -> library(name, operands);
            case "RLIKE" -> library("REGEXP_LIKE", operands);
            case "&" -> library("BITAND", operands);
            case "<<" -> library("LEFTSHIFT", operands);
            case "CASE" -> choice(operands);
            case "||" -> expressions.apply(Builtin.CONCAT, site, operands);
            case "+" -> isDate(right) ? addDays(right, left) : isDate(left) ? addDays(left, right) : add(left, right);
            case "-" -> subtract(operands);
            case "*" -> expressions.apply(Builtin.MULTIPLY, site, operands);
            case "/" -> expressions.apply(Builtin.DIVIDE, site, operands);
            case "%" -> expressions.apply(Builtin.MOD, site, operands);
            default -> null;
        };
    }

    private RexNode quantified(String name, List<RexNode> operands) {
        String comparison = name.substring(0, name.indexOf(' '));
        List<RexNode> terms = operands.stream()
                .skip(1)
                .map(item -> requireNonNull(positive(comparison, List.of(operands.get(0), item))))
                .toList();
        return name.endsWith(" ALL") ? expressions.and(terms) : expressions.or(terms);
    }

    private RexNode library(String name, List<RexNode> operands) {
        return LibraryFunction.named(name).orElseThrow().call(expressions, site, operands);
    }

    /** Conditions alternate with their branches, and the last operand is the ELSE. */
    RexNode choice(List<RexNode> operands) {
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> branches = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            (i % 2 == 0 && i + 1 < operands.size() ? conditions : branches).add(operands.get(i));
        }
        return expressions.caseWhen(conditions, expressions.unify(branches, site));
    }

    private RexNode add(RexNode left, RexNode right) {
        return expressions.apply(Builtin.ADD, site, List.of(left, right));
    }

    private RexNode subtract(List<RexNode> operands) {
        RexNode left = operands.get(0);
        RexNode right = operands.get(1);
        if (operands.size() > 2 || isTimestamp(left) || isTimestamp(right)) {
            throw TypingException.mismatch(
                    "subtracts moments, or a number from a timestamp, without a unit",
                    "write TIMESTAMPDIFF(DAY, earlier, later), or subtract INTERVAL '1' DAY");
        }
        if (isDate(right) || (isDate(left) && Literals.constant(right) instanceof String)) {
            return expressions.apply(Builtin.DATE_DIFF, site, List.of(days(), right, left));
        }
        return isDate(left)
                ? addDays(left, expressions.apply(Builtin.NEGATE, site, List.of(right)))
                : expressions.apply(Builtin.SUBTRACT, site, operands);
    }

    private RexNode addDays(RexNode date, RexNode count) {
        return expressions.apply(Builtin.DATE_ADD, site, List.of(days(), count, date));
    }

    private RexNode days() {
        return expressions.literal(DateUnit.DAY.name(), ColumnType.STRING);
    }

    private static boolean isDate(RexNode node) {
        return Expressions.typeOf(node).equals(ColumnType.DATE);
    }

    private static boolean isTimestamp(RexNode node) {
        return Expressions.typeOf(node).equals(ColumnType.TIMESTAMP);
    }
}
