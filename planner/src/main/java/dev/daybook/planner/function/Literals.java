package dev.daybook.planner.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.NullableLiteral;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Translates between literals and boxed values. */
public final class Literals {
    private Literals() {}

    public static @Nullable Object value(RexLiteral literal) {
        if (literal.isNull()) {
            return null;
        }
        return switch (Expressions.typeOf(literal).kind()) {
            case STRING -> literal.getValueAs(String.class);
            case INTEGER -> literal.getValueAs(Long.class);
            case DATE -> LocalDate.ofEpochDay(held(literal, DateString.class).getDaysSinceEpoch());
            case TIME -> LocalTime.parse(held(literal, TimeString.class).toString());
            case TIMESTAMP ->
                LocalDateTime.parse(
                        held(literal, TimestampString.class).toString().replace(' ', 'T'));
            default -> literal.getValue4();
        };
    }

    /** The value of a literal; null for NULL and for any other expression. */
    public static @Nullable Object constant(RexNode node) {
        return node instanceof RexLiteral literal ? value(literal) : null;
    }

    public static boolean isNull(RexNode node) {
        return node instanceof RexLiteral literal && literal.isNull();
    }

    /** Whether this is a bare NULL, which takes its type from the expression around it. */
    public static boolean isUntyped(RexNode node) {
        return node.getType().getSqlTypeName() == SqlTypeName.NULL;
    }

    static RexLiteral make(RexBuilder builder, @Nullable Object value, ColumnType type) {
        RelDataType calciteType = CalciteTypes.toCalcite(builder.getTypeFactory(), type);
        if (value == null) {
            return builder.makeNullLiteral(calciteType);
        }
        Comparable<?> held = switch (type.kind()) {
            case STRING -> new NlsString((String) value, UTF_8.name(), calciteType.getCollation());
            case INTEGER, DECIMAL -> Values.toDecimal(value).setScale(type.scale(), RoundingMode.UNNECESSARY);
            case DATE -> new DateString(Values.format(value));
            case TIME -> new TimeString(Values.format(value));
            case TIMESTAMP -> new TimestampString(Values.format(value));
            default -> (Comparable<?>) value;
        };
        SqlTypeName heldAs = type.isExact() ? SqlTypeName.DECIMAL : RexLiteral.strictTypeName(calciteType);
        return new NullableLiteral(builder.getTypeFactory(), held, calciteType, heldAs);
    }

    private static <T> T held(RexLiteral literal, Class<T> holder) {
        return requireNonNull(literal.getValueAs(holder));
    }
}
