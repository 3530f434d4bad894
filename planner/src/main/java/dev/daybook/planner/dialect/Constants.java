package dev.daybook.planner.dialect;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.math.BigDecimal;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.util.BitString;

/** Gives each written literal its value and type. */
final class Constants {
    private Constants() {}

    static RexNode of(SqlLiteral literal, Expressions expressions) {
        if (literal instanceof SqlNumericLiteral number) {
            BigDecimal value = number.getValueAs(BigDecimal.class);
            return number.isExact()
                    ? exact(value, expressions)
                    : parsed(value.toString(), ColumnType.DOUBLE, expressions);
        }
        if (literal instanceof SqlUnknownLiteral typed) {
            return parsed(typed.getValue(), TypeNames.named(typed.tag), expressions);
        }
        return switch (literal.getTypeName()) {
            case NULL -> expressions.untypedNull();
            case BOOLEAN -> expressions.literal(literal.getValue(), ColumnType.BOOLEAN);
            case CHAR -> expressions.literal(literal.getValueAs(String.class), ColumnType.STRING);
            case BINARY -> binary(literal.getValueAs(BitString.class), expressions);
            case DATE, TIME, TIMESTAMP ->
                parsed(
                        String.valueOf(literal.getValue()),
                        TypeNames.named(literal.getTypeName().name()),
                        expressions);
            default -> throw TypingException.invalid("has a literal of a type that is not supported", "");
        };
    }

    private static RexNode exact(BigDecimal written, Expressions expressions) {
        int scale = Math.max(0, written.scale());
        long precision = Math.max((long) written.precision() - written.scale(), 0) + scale;
        if (precision > ColumnType.MAX_PRECISION) {
            throw TypingException.invalid("has a number of more than " + ColumnType.MAX_PRECISION + " digits", "");
        }
        return (scale == 0 && written.toBigInteger().bitLength() < Long.SIZE)
                ? expressions.literal(written.longValue(), ColumnType.INTEGER)
                : expressions.literal(written, ColumnType.decimal((int) precision, scale));
    }

    private static RexNode binary(BitString bits, Expressions expressions) {
        if (bits.getBitCount() % Byte.SIZE != 0) {
            throw TypingException.invalid("has a binary literal with an odd number of digits", "");
        }
        return expressions.literal(new ByteString(bits.getAsByteArray()), ColumnType.BINARY);
    }

    private static RexNode parsed(String text, ColumnType type, Expressions expressions) {
        try {
            return expressions.literal(
                    type.isNumeric()
                            ? Conversions.cast(text, ColumnType.STRING, type)
                            : Conversions.lossless(text, ColumnType.STRING, type),
                    type);
        } catch (ValueException e) {
            throw TypingException.invalid(
                    e.getMessage(), type.isNumeric() ? "" : "write dates and times as in '2026-01-31 23:59:59'");
        }
    }
}
