package dev.daybook.planner.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Changes the type of a value: by a cast, which may round, or without loss. Text and binary meet as UTF-8. */
public final class Conversions {
    private Conversions() {}

    /** Rounds half away from zero. Throws {@link ValueException} with {@code OVERFLOW} or {@code BAD_DATA}. */
    public static Object cast(Object value, ColumnType from, ColumnType to) {
        return from.equals(to) ? value : convert(value, to, true);
    }

    /** Never rounds or truncates. Throws {@link ValueException} with {@code BAD_DATA}. */
    public static Object lossless(Object value, ColumnType from, ColumnType to) {
        if (!canConvert(from, to)) {
            throw unreadable(value, to);
        }
        return from.equals(to) ? value : convert(value, to, false);
    }

    /** Rounds a decimal of any size half away from zero to an exact type, or throws {@code OVERFLOW}. */
    public static Object fit(BigDecimal value, ColumnType to) {
        return toExact(value, value, to, true);
    }

    /** Whether some value of one type converts to the other without loss. */
    public static boolean canConvert(ColumnType from, ColumnType to) {
        if (from.kind() == Kind.NESTED || to.kind() == Kind.NESTED) {
            return from.equals(to);
        }
        return from.equals(to)
                || from.kind() == Kind.STRING
                || to.kind() == Kind.STRING
                || (from.isNumeric() && to.isNumeric())
                || (isDated(from) && isDated(to));
    }

    /** Whether a cast between the two types has a meaning. */
    public static boolean canCast(ColumnType from, ColumnType to) {
        return canConvert(from, to)
                || (from.kind() == Kind.TIMESTAMP && to.kind() == Kind.TIME)
                || (from.kind() == Kind.BOOLEAN && to.kind() == Kind.INTEGER)
                || (from.kind() == Kind.INTEGER && to.kind() == Kind.BOOLEAN);
    }

    /** Whether every value of one type converts to the other without loss. */
    public static boolean alwaysFits(ColumnType from, ColumnType to) {
        if (from.equals(to)) {
            return true;
        }
        return switch (to.kind()) {
            case STRING -> from.kind() != Kind.BINARY && from.kind() != Kind.NESTED;
            case INTEGER -> from.isExact() && from.scale() == 0 && from.integerDigits() < to.integerDigits();
            case DECIMAL -> from.isExact() && from.scale() <= to.scale() && from.integerDigits() <= to.integerDigits();
            case DOUBLE -> from.kind() == Kind.DECIMAL && from.precision() <= 15;
            case BINARY -> from.kind() == Kind.STRING;
            case TIMESTAMP -> from.kind() == Kind.DATE;
            default -> false;
        };
    }

    /** The type that holds every value of both. Folding it over a list gives one answer in any order. */
    public static Optional<ColumnType> widen(ColumnType a, ColumnType b) {
        if (a.equals(b)) {
            return Optional.of(a);
        }
        if (a.isExact() && b.isExact()) {
            int scale = Math.max(a.scale(), b.scale());
            int precision = Math.max(a.integerDigits(), b.integerDigits()) + scale;
            return precision <= ColumnType.MAX_PRECISION
                    ? Optional.of(ColumnType.decimal(precision, scale))
                    : Optional.empty();
        }
        return isDated(a) && isDated(b) ? Optional.of(ColumnType.TIMESTAMP) : Optional.empty();
    }

    /** Whether a conversion between the types never reverses the order of two values. */
    public static boolean keepsOrder(ColumnType from, ColumnType to) {
        return from.equals(to) || (from.isNumeric() && to.isNumeric()) || (isDated(from) && isDated(to));
    }

    private static boolean isDated(ColumnType type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
    }

    private static Object convert(Object original, ColumnType to, boolean mayLose) {
        Object value = original instanceof String text ? parse(text, to, mayLose) : original;
        if (value == null) {
            throw unreadable(original, to);
        }
        return switch (to.kind()) {
            case STRING -> value instanceof ByteString bytes ? decode(bytes) : Values.format(value);
            case INTEGER, DECIMAL -> toExact(original, value, to, mayLose);
            case DOUBLE -> value instanceof Double ? value : toDouble(original, Values.toDecimal(value), mayLose);
            case BOOLEAN -> value instanceof Long integer ? Boolean.valueOf(integer != 0) : value;
            case DATE -> toDate(original, (LocalDateTime) value, mayLose);
            case TIME -> value instanceof LocalDateTime timestamp ? timestamp.toLocalTime() : value;
            case TIMESTAMP -> value instanceof LocalDate date ? date.atStartOfDay() : value;
            case BINARY, NESTED -> value;
        };
    }

    private static @Nullable Object parse(String original, ColumnType to, boolean mayLose) {
        String text = mayLose ? original.strip() : original;
        return switch (to.kind()) {
            case STRING -> original;
            case INTEGER, DECIMAL, DOUBLE -> TextParser.number(text);
            case BOOLEAN -> TextParser.bool(text);
            case BINARY -> new ByteString(original.getBytes(UTF_8));
            case DATE, TIMESTAMP -> TextParser.timestamp(text);
            case TIME -> TextParser.time(text);
            case NESTED -> null;
        };
    }

    private static Object toExact(Object original, Object value, ColumnType to, boolean mayLose) {
        if (value instanceof Boolean truth) {
            return truth ? 1L : 0L;
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw unreadable(original, to);
        }
        BigDecimal exact = Values.toDecimal(value);
        // Rescaling costs time in step with the exponent, so the far too large and the far too small are settled first.
        long magnitude = exact.signum() == 0 ? Long.MIN_VALUE : (long) exact.precision() - exact.scale();
        if (magnitude > to.integerDigits()) {
            throw tooLarge(original, to, mayLose);
        }
        BigDecimal rounded =
                (magnitude < -to.scale() ? BigDecimal.ZERO : exact).setScale(to.scale(), RoundingMode.HALF_UP);
        if (!mayLose && rounded.compareTo(exact) != 0) {
            throw lossy(original, to);
        }
        boolean isInteger = to.kind() == Kind.INTEGER;
        if (isInteger ? rounded.unscaledValue().bitLength() >= Long.SIZE : rounded.precision() > to.precision()) {
            throw tooLarge(original, to, mayLose);
        }
        return isInteger ? Long.valueOf(rounded.longValue()) : rounded;
    }

    private static Double toDouble(Object original, BigDecimal exact, boolean mayLose) {
        // Through text, because BigDecimal.doubleValue is not always the nearest double before Java 21.
        double nearest = Double.parseDouble(exact.toString());
        if (Double.isInfinite(nearest)) {
            throw tooLarge(original, ColumnType.DOUBLE, mayLose);
        }
        if (!mayLose && !keepsDigits(nearest, exact)) {
            throw lossy(original, ColumnType.DOUBLE);
        }
        return nearest;
    }

    /** Programs print doubles with the fewest digits or with a fixed number of them; neither is a loss. */
    private static boolean keepsDigits(double nearest, BigDecimal exact) {
        return Values.toDecimal(nearest).compareTo(exact) == 0
                || new BigDecimal(nearest)
                                .round(new MathContext(exact.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(exact)
                        == 0;
    }

    private static LocalDate toDate(Object original, LocalDateTime timestamp, boolean mayLose) {
        if (!mayLose && !timestamp.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw lossy(original, ColumnType.DATE);
        }
        return timestamp.toLocalDate();
    }

    private static String decode(ByteString value) {
        byte[] bytes = value.getBytes();
        if (!Utf8.isWellFormed(bytes)) {
            throw unreadable(value, ColumnType.STRING);
        }
        return new String(bytes, UTF_8);
    }

    private static ValueException unreadable(Object value, ColumnType to) {
        return new ValueException(ErrorCode.BAD_DATA, "cannot read " + Values.quote(value) + " as " + to);
    }

    private static ValueException lossy(Object value, ColumnType to) {
        return new ValueException(
                ErrorCode.BAD_DATA, "cannot convert " + Values.quote(value) + " to " + to + " without loss");
    }

    private static ValueException tooLarge(Object value, ColumnType to, boolean mayLose) {
        return new ValueException(
                mayLose ? ErrorCode.OVERFLOW : ErrorCode.BAD_DATA, "cannot fit " + Values.quote(value) + " into " + to);
    }
}
