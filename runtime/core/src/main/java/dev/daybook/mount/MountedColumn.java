package dev.daybook.mount;

import com.google.common.primitives.Ints;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.host.Carriers;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.DaybookTypeSystem;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.time.LocalTime;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A column as a connection sees it. A value that the connection cannot hold is an error.
 *
 * @param truncates whether digits finer than a millisecond may be dropped
 */
record MountedColumn(String table, Column column, boolean truncates) {
    private static final long MICROS_PER_MILLI = 1000;

    /** Calcite's default decimals have 19 digits. A wider one keeps its scale, if it can. */
    ColumnType shown(RelDataTypeSystem types) {
        ColumnType type = column.type();
        int precision = Math.min(type.precision(), types.getMaxPrecision(SqlTypeName.DECIMAL));
        return type.kind() == ColumnType.Kind.DECIMAL
                ? ColumnType.decimal(
                        precision, Ints.min(type.scale(), precision, types.getMaxScale(SqlTypeName.DECIMAL)))
                : type;
    }

    boolean isClock() {
        return column.type().equals(ColumnType.TIME) || column.type().equals(ColumnType.TIMESTAMP);
    }

    /** The stored type differs from the column's if a new version has widened it since the query was planned. */
    @Nullable
    Object forCalcite(Object stored, ColumnType storedType, RelDataTypeSystem types) {
        Object value;
        try {
            value = Conversions.lossless(stored, storedType, shown(types));
        } catch (ValueException e) {
            throw fault(
                    e.getMessage(),
                    "For 38 digits, connect with typeSystem=" + DaybookTypeSystem.class.getName() + ".");
        }
        if (!isClock()) {
            return Carriers.carry(value);
        }
        long micros = Boxing.toLong(value);
        if (micros % MICROS_PER_MILLI != 0 && !truncates) {
            throw fault(
                    "has " + Values.quote(value) + ", but Calcite keeps only milliseconds",
                    "To drop the finer digits, add \"" + WorkspaceSchemaFactory.TRUNCATE
                            + "\": true to the schema's operand.");
        }
        long millis = Math.floorDiv(micros, MICROS_PER_MILLI);
        return value instanceof LocalTime ? (Object) Math.toIntExact(millis) : (Object) millis;
    }

    private DaybookException fault(String predicate, String hint) {
        return Fault.of(ErrorCode.BAD_DATA, "column \"" + column.name() + "\" of \"" + table + "\" " + predicate)
                .withHint(hint)
                .toException();
    }
}
