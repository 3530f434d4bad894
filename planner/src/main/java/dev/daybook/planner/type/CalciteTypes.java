package dev.daybook.planner.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/** Translates between Daybook's types and Calcite's. */
public final class CalciteTypes {
    private CalciteTypes() {}

    /** A {@code JavaTypeFactory} with Daybook's type system, whose strings are UTF-8. */
    public static RelDataTypeFactory newFactory() {
        return new JavaTypeFactoryImpl(new DaybookTypeSystem()) {
            @Override
            public Charset getDefaultCharset() {
                return UTF_8;
            }
        };
    }

    /** Always nullable, so that a rule which replaces one expression by another never changes a row type. */
    public static RelDataType toCalcite(RelDataTypeFactory factory, ColumnType type) {
        RelDataType required = switch (type.kind()) {
            case STRING -> factory.createSqlType(SqlTypeName.VARCHAR);
            case INTEGER -> factory.createSqlType(SqlTypeName.BIGINT);
            case DECIMAL -> factory.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case DOUBLE -> factory.createSqlType(SqlTypeName.DOUBLE);
            case BOOLEAN -> factory.createSqlType(SqlTypeName.BOOLEAN);
            case BINARY -> factory.createSqlType(SqlTypeName.VARBINARY);
            case DATE -> factory.createSqlType(SqlTypeName.DATE);
            case TIME -> factory.createSqlType(SqlTypeName.TIME, DaybookTypeSystem.MICROSECOND_DIGITS);
            case TIMESTAMP -> factory.createSqlType(SqlTypeName.TIMESTAMP, DaybookTypeSystem.MICROSECOND_DIGITS);
            case NESTED -> factory.createSqlType(SqlTypeName.ANY);
        };
        return factory.createTypeWithNullability(required, true);
    }

    /** A type that Daybook has no values for is {@code NESTED}. */
    public static ColumnType of(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case CHAR, VARCHAR -> ColumnType.STRING;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> ColumnType.INTEGER;
            case DECIMAL -> ColumnType.decimal(type.getPrecision(), type.getScale());
            case REAL, FLOAT, DOUBLE -> ColumnType.DOUBLE;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case BINARY, VARBINARY -> ColumnType.BINARY;
            case DATE -> ColumnType.DATE;
            case TIME -> ColumnType.TIME;
            case TIMESTAMP -> ColumnType.TIMESTAMP;
            default -> ColumnType.NESTED;
        };
    }

    public static RelDataType rowType(RelDataTypeFactory factory, List<Column> columns) {
        return factory.createStructType(
                columns.stream()
                        .map(column -> toCalcite(factory, column.type()))
                        .toList(),
                Column.names(columns));
    }

    public static List<Column> columns(RelDataType rowType) {
        return rowType.getFieldList().stream()
                .map(field -> new Column(field.getName(), of(field.getType())))
                .toList();
    }
}
