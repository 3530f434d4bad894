package dev.daybook.planner.type;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Replaces those of Calcite's defaults that would drop digits or pad strings. */
public final class DaybookTypeSystem extends RelDataTypeSystemImpl {
    static final int MICROSECOND_DIGITS = 6;

    @Override
    public int getMaxPrecision(SqlTypeName typeName) {
        return switch (typeName) {
            case DECIMAL -> ColumnType.MAX_PRECISION;
            case TIME, TIMESTAMP -> MICROSECOND_DIGITS;
            default -> super.getMaxPrecision(typeName);
        };
    }

    @Override
    public int getMaxScale(SqlTypeName typeName) {
        return typeName == SqlTypeName.DECIMAL ? ColumnType.MAX_PRECISION : super.getMaxScale(typeName);
    }

    @Override
    public RoundingMode roundingMode() {
        return RoundingMode.HALF_UP;
    }

    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
        return true;
    }

    @Override
    public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
        return widestDecimal(factory, argument, 0);
    }

    @Override
    public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
        return widestDecimal(factory, argument, ColumnType.QUOTIENT_SCALE);
    }

    private static RelDataType widestDecimal(RelDataTypeFactory factory, RelDataType argument, int leastScale) {
        if (!SqlTypeUtil.isExactNumeric(argument)) {
            return argument;
        }
        RelDataType decimal = factory.createSqlType(
                SqlTypeName.DECIMAL, ColumnType.MAX_PRECISION, Math.max(leastScale, argument.getScale()));
        return factory.createTypeWithNullability(decimal, argument.isNullable());
    }

    /** Refuses a type system that would silently narrow Daybook's types. */
    public static void requireAsWide(RelDataTypeSystem host) {
        DaybookTypeSystem own = new DaybookTypeSystem();
        for (SqlTypeName type : List.of(SqlTypeName.DECIMAL, SqlTypeName.TIME, SqlTypeName.TIMESTAMP)) {
            if (host.getMaxPrecision(type) < own.getMaxPrecision(type)
                    || host.getMaxScale(type) < own.getMaxScale(type)) {
                throw Fault.of(
                                ErrorCode.UNSUPPORTED,
                                "the cluster's type system cannot hold the " + own.getMaxPrecision(type)
                                        + " digits of a " + type)
                        .withHint("Create the cluster with " + DaybookTypeSystem.class.getName() + ".")
                        .toException();
            }
        }
    }
}
