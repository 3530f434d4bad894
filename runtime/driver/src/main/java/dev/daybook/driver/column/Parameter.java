package dev.daybook.driver.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code ?}, as text that gives it back exactly.
 *
 * @param text null for NULL
 */
public record Parameter(ValueKind kind, @Nullable String text) {
    private static final Parameter NULL = new Parameter(ValueKind.OTHER, null);
    private static final int MOST_DIGITS = 1_000;

    /** From whatever {@code setObject} is given. Instants are taken in UTC, as they are in files. */
    public static Parameter of(@Nullable Object value) throws SQLException {
        if (value == null) {
            return NULL;
        } else if (value instanceof Date date) {
            return of(JdbcTimes.toLocal(date, null).toLocalDate());
        } else if (value instanceof Time time) {
            return of(JdbcTimes.toLocal(time, null).toLocalTime());
        } else if (value instanceof java.util.Date timestamp) {
            return of(JdbcTimes.toLocal(timestamp, null));
        } else if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return of(LocalDateTime.ofInstant(Instant.from((TemporalAccessor) value), ZoneOffset.UTC));
        } else if (value instanceof byte[] bytes) {
            return of(new ByteString(bytes));
        }
        return new Parameter(kindOf(value), value.toString());
    }

    /** From Avatica's form, which has days for a date and milliseconds for a time or timestamp. */
    public static Parameter ofAvatica(TypedValue value) throws SQLException {
        if (!(value.value instanceof Number number)) {
            return of(value.toLocal());
        }
        return switch (value.type) {
            case JAVA_SQL_DATE -> of(LocalDate.ofEpochDay(number.longValue()));
            case JAVA_SQL_TIME -> of(LocalTime.MIDNIGHT.plus(number.longValue(), ChronoUnit.MILLIS));
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE -> of(Instant.ofEpochMilli(number.longValue()));
            default -> of(number);
        };
    }

    private static ValueKind kindOf(Object value) throws SQLException {
        if (value instanceof String || value instanceof Character || value instanceof UUID) {
            return ValueKind.VARCHAR;
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            return ValueKind.BIGINT;
        } else if (value instanceof BigDecimal || value instanceof BigInteger) {
            return ValueKind.DECIMAL;
        } else if (value instanceof Double || value instanceof Float) {
            return ValueKind.DOUBLE;
        } else if (value instanceof Boolean) {
            return ValueKind.BOOLEAN;
        } else if (value instanceof ByteString) {
            return ValueKind.VARBINARY;
        } else if (value instanceof LocalDate) {
            return ValueKind.DATE;
        } else if (value instanceof LocalTime) {
            return ValueKind.TIME;
        } else if (value instanceof LocalDateTime) {
            return ValueKind.TIMESTAMP;
        }
        throw SqlStates.fault(
                SqlStates.BAD_PARAMETER,
                "TYPE_MISMATCH",
                "a parameter cannot be a " + value.getClass().getName());
    }

    /** As the SQL type that {@code setObject} names. A number keeps its digits, whichever numeric type that is. */
    public Parameter as(int jdbcType) throws SQLException {
        if (text == null) {
            return this;
        }
        Parameter converted = switch (jdbcType) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                new Parameter(ValueKind.VARCHAR, text);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL, Types.NUMERIC ->
                kind == ValueKind.BIGINT ? this : new Parameter(ValueKind.DECIMAL, text);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> new Parameter(ValueKind.DOUBLE, text);
            case Types.DATE -> value() instanceof LocalDateTime timestamp ? of(timestamp.toLocalDate()) : this;
            default -> this;
        };
        Object unused = converted.value();
        return converted;
    }

    /** The value as the engine takes it, with times in whole microseconds. */
    public @Nullable Object value() throws SQLException {
        if (text == null) {
            return null;
        }
        try {
            return switch (kind) {
                case VARCHAR, OTHER -> text;
                case BIGINT, INTEGER, SMALLINT -> Long.valueOf(text);
                case DECIMAL -> decimal(text);
                case DOUBLE -> Double.valueOf(text);
                case BOOLEAN -> Boolean.valueOf(text);
                case VARBINARY -> ByteString.of(text, 16);
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS);
                case TIMESTAMP -> LocalDateTime.parse(text).truncatedTo(ChronoUnit.MICROS);
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw SqlStates.fault(SqlStates.BAD_CAST, "BAD_DATA", "a parameter cannot be read as " + kind);
        }
    }

    /** Arithmetic on a decimal takes time in step with its length and its exponent, so both are bounded first. */
    private static BigDecimal decimal(String text) throws SQLException {
        BigDecimal decimal = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
        if (decimal == null || Math.abs((long) decimal.scale()) > MOST_DIGITS) {
            throw SqlStates.fault(SqlStates.OUT_OF_RANGE, "OVERFLOW", "a decimal parameter has too many digits");
        }
        return decimal;
    }
}
