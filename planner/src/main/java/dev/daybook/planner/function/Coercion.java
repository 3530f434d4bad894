package dev.daybook.planner.function;

import static dev.daybook.planner.function.Expressions.typeOf;
import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The changes of type that happen without being written. Each method throws {@link TypingException} for the rest. */
final class Coercion {
    private final RexBuilder builder;
    private final Folding folding;

    Coercion(RexBuilder builder, Folding folding) {
        this.builder = builder;
        this.folding = folding;
    }

    RexNode cast(RexNode node, ColumnType to, @Nullable Site site) {
        ColumnType from = typeOf(node);
        if (Literals.isUntyped(node)) {
            return Literals.make(builder, null, to);
        }
        if (!Conversions.canCast(from, to)) {
            throw TypingException.mismatch("cannot cast " + from + " to " + to, "");
        }
        return canFail(from, to)
                ? folding.call(new FunctionOperator(Builtin.CAST, requireNonNull(site)), to, List.of(node))
                : folding.widened(node, to);
    }

    RexNode convert(RexNode node, ColumnType to, Site site) {
        ColumnType from = typeOf(node);
        if (Conversions.alwaysFits(from, to)) {
            return folding.widened(node, to);
        }
        if (!Conversions.canConvert(from, to)) {
            throw TypingException.mismatch("cannot convert " + from + " to " + to, "");
        }
        return folding.call(new FunctionOperator(Builtin.CONVERT, site), to, List.of(node));
    }

    RexNode assign(RexNode node, ColumnType to, Site site) {
        ColumnType from = typeOf(node);
        if (isTemporal(to) && isTextLiteral(node)) {
            return parse(node, to);
        }
        boolean needsRound = to.kind() == Kind.INTEGER && from.scale() > 0;
        if (Literals.isUntyped(node)
                || from.equals(to)
                || (from.isExact() && to.isNumeric() && !needsRound)
                || (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP)) {
            return cast(node, to, site);
        }
        String hint = Conversions.canCast(from, to) ? "write CAST(... AS " + to + ")" : "";
        if (needsRound) {
            hint = "say how to drop the fraction: ROUND(...), FLOOR(...) or CEIL(...)";
        } else if (from.isNumeric() && to.kind() == Kind.STRING) {
            hint = "put the number in quotes, or " + hint;
        }
        throw TypingException.mismatch("assigns " + from + " to a column of type " + to, hint);
    }

    RexNode condition(RexNode node) {
        if (!Literals.isUntyped(node) && typeOf(node).kind() != Kind.BOOLEAN) {
            throw TypingException.mismatch(
                    "needs a condition, but has a value of type " + typeOf(node), "compare it with something");
        }
        return folding.widened(node, ColumnType.BOOLEAN);
    }

    /** Gives the operands one kind, except that integers and decimals stay as they are. */
    List<RexNode> comparable(List<RexNode> operands) {
        ColumnType common = commonType(operands, "compares");
        return operands.stream()
                .map(operand ->
                        (typeOf(operand).isExact() && common.isExact()) ? operand : adapt(operand, common, null))
                .toList();
    }

    /** Gives the branches one kind and scale. Bare NULLs with nothing beside them are strings. */
    List<RexNode> unify(List<RexNode> branches, Site site) {
        ColumnType common = commonType(branches, "mixes");
        return branches.stream()
                .map(branch -> {
                    ColumnType type = typeOf(branch);
                    return (type.kind() == common.kind() && type.scale() == common.scale())
                            ? branch
                            : adapt(branch, common, site);
                })
                .toList();
    }

    /** A text literal where a date, time or timestamp is wanted. */
    RexNode parse(RexNode text, ColumnType to) {
        try {
            Object value = Conversions.lossless(requireNonNull(Literals.constant(text)), ColumnType.STRING, to);
            return Literals.make(builder, value, to);
        } catch (ValueException e) {
            throw TypingException.mismatch(e.getMessage(), "write dates and times as in '2026-01-31 23:59:59'");
        }
    }

    static boolean isTemporal(ColumnType type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP;
    }

    static boolean isTextLiteral(RexNode node) {
        return Literals.constant(node) instanceof String;
    }

    static boolean canFail(ColumnType from, ColumnType to) {
        if (Conversions.alwaysFits(from, to)) {
            return false;
        }
        return switch (from.kind()) {
            case STRING, BINARY, DOUBLE -> true;
            // Rounding up can take one more digit.
            case INTEGER, DECIMAL -> to.isExact() && from.integerDigits() >= to.integerDigits();
            default -> false;
        };
    }

    private RexNode adapt(RexNode node, ColumnType to, @Nullable Site site) {
        return (isTemporal(to) && isTextLiteral(node)) ? parse(node, to) : cast(node, to, site);
    }

    private static ColumnType commonType(List<RexNode> operands, String verb) {
        boolean parsesText = operands.stream().anyMatch(operand -> isTemporal(typeOf(operand)));
        List<RexNode> typed = operands.stream()
                .filter(operand -> !Literals.isUntyped(operand) && !(parsesText && isTextLiteral(operand)))
                .toList();
        if (typed.isEmpty()) {
            return ColumnType.STRING;
        }
        if (typed.stream().allMatch(operand -> typeOf(operand).isExact())) {
            return NumericTyping.holding(typed);
        }
        if (typed.stream().allMatch(operand -> typeOf(operand).isNumeric())) {
            return ColumnType.DOUBLE;
        }
        return typed.stream()
                .map(Expressions::typeOf)
                .reduce((a, b) -> (a.isNumeric() && b.isNumeric())
                        ? a
                        : Conversions.widen(a, b).orElseThrow(() -> clash(verb, a, b)))
                .orElseThrow();
    }

    private static TypingException clash(String verb, ColumnType a, ColumnType b) {
        ColumnType other = a.kind() == Kind.STRING ? b : a;
        String hint = "";
        if (a.kind() == Kind.STRING || b.kind() == Kind.STRING) {
            hint = other.isNumeric()
                    ? "put the number in quotes, or write CAST(... AS decimal) around the text"
                    : "write CAST(... AS " + other + ") around the text";
        }
        return TypingException.mismatch(verb + " " + a + " with " + b, hint);
    }
}
