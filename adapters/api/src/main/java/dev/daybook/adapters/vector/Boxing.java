package dev.daybook.adapters.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Converts between stored values and the boxed ones that {@link ColumnType.Kind} describes. */
public final class Boxing {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;

    private Boxing() {}

    public static @Nullable Object get(Vector vector, ColumnType type, int row) {
        if (vector instanceof DictionaryVector dictionary) {
            return get(dictionary.entries(), type, dictionary.ids()[row]);
        } else if (vector instanceof ConstantVector constant) {
            return get(constant.value(), type, 0);
        } else if (vector.isNull(row)) {
            return null;
        } else if (vector instanceof LongVector longs) {
            return fromLong(longs.values()[row], type);
        } else if (vector instanceof WideVector wide) {
            return new BigDecimal(wide.values()[row], type.scale());
        } else if (vector instanceof DoubleVector doubles) {
            return doubles.values()[row];
        } else if (vector instanceof BooleanVector booleans) {
            return booleans.values()[row];
        }
        BytesVector bytes = (BytesVector) vector;
        int start = bytes.starts()[row];
        int length = bytes.lengths()[row];
        return type.kind() == ColumnType.Kind.STRING
                ? new String(bytes.data(), start, length, UTF_8)
                : new ByteString(Arrays.copyOfRange(bytes.data(), start, start + length));
    }

    /** The boxed form of a value of a {@link LongVector}. */
    public static Object fromLong(long value, ColumnType type) {
        return switch (type.kind()) {
            case DECIMAL -> BigDecimal.valueOf(value, type.scale());
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.ofNanoOfDay(value * NANOS_PER_MICRO);
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        Math.floorDiv(value, MICROS_PER_SECOND),
                        (int) Math.floorMod(value, MICROS_PER_SECOND) * NANOS_PER_MICRO,
                        ZoneOffset.UTC);
            default -> Long.valueOf(value);
        };
    }

    /** The stored form of a boxed integer, date, time or timestamp. */
    public static long toLong(Object value) {
        if (value instanceof LocalDate date) {
            return date.toEpochDay();
        } else if (value instanceof LocalTime time) {
            return time.toNanoOfDay() / NANOS_PER_MICRO;
        } else if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate().toEpochDay() * 86_400 * MICROS_PER_SECOND + toLong(timestamp.toLocalTime());
        }
        return (Long) value;
    }
}
