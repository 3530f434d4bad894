package dev.daybook.planner.host;

import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/**
 * How values travel through Calcite's operators: in its own Java classes, except that times and timestamps are BIGINT
 * microseconds, since midnight and since 1970. Calcite's own types would keep only milliseconds.
 */
public final class Carriers {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private Carriers() {}

    public static RelDataType type(RelDataTypeFactory factory, ColumnType type) {
        return CalciteTypes.toCalcite(factory, isClock(type) ? ColumnType.INTEGER : type);
    }

    static boolean isClock(ColumnType type) {
        return type.equals(ColumnType.TIME) || type.equals(ColumnType.TIMESTAMP);
    }

    /** Takes a value of one of the classes that {@link ColumnType.Kind} lists. */
    public static @Nullable Object carry(@Nullable Object boxed) {
        if (boxed instanceof LocalDate date) {
            return Math.toIntExact(date.toEpochDay());
        } else if (boxed instanceof LocalTime time) {
            return time.toNanoOfDay() / NANOS_PER_MICRO;
        } else if (boxed instanceof LocalDateTime moment) {
            return moment.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND + moment.get(ChronoField.MICRO_OF_SECOND);
        }
        return boxed;
    }

    /** Undoes {@link #carry}. */
    public static @Nullable Object box(@Nullable Object carried, ColumnType type) {
        if (!(carried instanceof Number number)) {
            return carried;
        }
        return switch (type.kind()) {
            case INTEGER -> number.longValue();
            case DOUBLE -> number.doubleValue();
            case DATE -> LocalDate.ofEpochDay(number.longValue());
            case TIME -> LocalTime.ofNanoOfDay(number.longValue() * NANOS_PER_MICRO);
            case TIMESTAMP -> LocalDate.EPOCH.atStartOfDay().plus(number.longValue(), ChronoUnit.MICROS);
            default -> number instanceof BigDecimal ? number : new BigDecimal(number.toString());
        };
    }
}
