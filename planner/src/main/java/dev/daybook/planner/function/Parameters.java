package dev.daybook.planner.function;

import static dev.daybook.planner.function.Expressions.typeOf;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.Conversions;
import org.apache.calcite.rex.RexNode;

/** Checks the operands of one call, and coerces each to what its parameter takes. */
final class Parameters {
    private final Coercion coercion;
    private final String function;
    private final Site site;

    Parameters(Coercion coercion, String function, Site site) {
        this.coercion = coercion;
        this.function = function;
        this.site = site;
    }

    RexNode as(ColumnType type, RexNode operand) {
        return switch (type.kind()) {
            case INTEGER -> integer(operand);
            case DECIMAL -> exact(operand);
            case DOUBLE -> coercion.cast(number(operand), type, site);
            case TIMESTAMP -> coercion.cast(dated(operand), type, site);
            case BINARY -> typeOf(operand).equals(type) ? operand : coercion.cast(text(operand), type, site);
            default -> text(operand);
        };
    }

    RexNode number(RexNode operand) {
        return typeOf(operand).isNumeric() ? operand : only(ColumnType.INTEGER, operand, "a number");
    }

    private RexNode exact(RexNode operand) {
        if (typeOf(operand).kind() == Kind.DOUBLE) {
            throw TypingException.mismatch(
                    "gives double to " + function + ", which needs an integer or a decimal",
                    "write CAST(... AS decimal)");
        }
        return number(operand);
    }

    RexNode integer(RexNode operand) {
        ColumnType type = typeOf(operand);
        return (type.isExact() && type.scale() == 0)
                ? coercion.cast(operand, ColumnType.INTEGER, site)
                : only(ColumnType.INTEGER, operand, "a whole number");
    }

    RexNode text(RexNode operand) {
        return only(ColumnType.STRING, operand, "text");
    }

    RexNode moment(RexNode operand) {
        return typeOf(operand).kind() == Kind.TIME ? operand : dated(operand);
    }

    RexNode dated(RexNode operand) {
        if (Literals.constant(operand) instanceof String text) {
            return coercion.parse(operand, text.contains(":") ? ColumnType.TIMESTAMP : ColumnType.DATE);
        }
        return typeOf(operand).kind() == Kind.TIMESTAMP
                ? operand
                : only(ColumnType.DATE, operand, "a date or timestamp");
    }

    private RexNode only(ColumnType type, RexNode operand, String wanted) {
        if (Literals.isUntyped(operand) || typeOf(operand).equals(type)) {
            return coercion.cast(operand, type, site);
        }
        String target = wanted.equals("a number") ? "decimal" : type.toString();
        throw TypingException.mismatch(
                "gives " + typeOf(operand) + " to " + function + ", which needs " + wanted,
                Conversions.canCast(typeOf(operand), type) ? "write CAST(... AS " + target + ")" : "");
    }
}
