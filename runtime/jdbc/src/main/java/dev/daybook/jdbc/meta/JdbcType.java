package dev.daybook.jdbc.meta;

import dev.daybook.driver.column.ValueKind;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.sql.ResultSetMetaData;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** A column type as JDBC describes it. Text has no limit, which it shows as the largest precision. */
record JdbcType(ValueKind kind, int precision, int scale) {
    private static final int FRACTION_DIGITS = 6;
    private static final int WIDEST_DISPLAY = 255;

    static JdbcType of(ColumnType type) {
        return switch (type.kind()) {
            case STRING -> new JdbcType(ValueKind.VARCHAR, Integer.MAX_VALUE, 0);
            case INTEGER -> new JdbcType(ValueKind.BIGINT, type.integerDigits(), 0);
            case DECIMAL -> new JdbcType(ValueKind.DECIMAL, type.precision(), type.scale());
            case DOUBLE -> new JdbcType(ValueKind.DOUBLE, 17, 0);
            case BOOLEAN -> new JdbcType(ValueKind.BOOLEAN, 1, 0);
            case BINARY -> new JdbcType(ValueKind.VARBINARY, Integer.MAX_VALUE, 0);
            case DATE -> new JdbcType(ValueKind.DATE, "2026-01-31".length(), 0);
            case TIME -> new JdbcType(ValueKind.TIME, "23:59:59.999999".length(), FRACTION_DIGITS);
            case TIMESTAMP -> new JdbcType(ValueKind.TIMESTAMP, "2026-01-31 23:59:59.999999".length(), FRACTION_DIGITS);
            case NESTED -> new JdbcType(ValueKind.OTHER, 0, 0);
        };
    }

    /** It leaves out the statement's text, which the client has, and which Avatica's would send back each time. */
    static Meta.Signature signature(List<Column> columns, List<ColumnType> parameters) {
        return Meta.Signature.create(
                IntStream.range(0, columns.size())
                        .mapToObj(i -> of(columns.get(i).type())
                                .toColumn(i, columns.get(i).name()))
                        .toList(),
                "",
                IntStream.range(0, parameters.size())
                        .mapToObj(i -> of(parameters.get(i)).toParameter(i))
                        .toList(),
                Meta.CursorFactory.LIST,
                Meta.StatementType.SELECT);
    }

    private ColumnMetaData toColumn(int ordinal, String name) {
        return new ColumnMetaData(
                ordinal,
                /* autoIncrement= */ false,
                /* caseSensitive= */ kind == ValueKind.VARCHAR,
                /* searchable= */ true,
                /* currency= */ false,
                ResultSetMetaData.columnNullable,
                /* signed= */ kind.isNumeric(),
                displaySize(),
                name,
                name,
                /* schemaName= */ "",
                precision,
                scale,
                /* tableName= */ "",
                /* catalogName= */ "",
                kind.toAvatica(),
                /* readOnly= */ true,
                /* writable= */ false,
                /* definitelyWritable= */ false,
                kind.jdbcClass().getName());
    }

    private int displaySize() {
        return switch (kind) {
            case BIGINT, DECIMAL -> precision + "-0.".length();
            case DOUBLE -> precision + "-.E-308".length();
            case BOOLEAN -> "false".length();
            default -> Math.min(precision, WIDEST_DISPLAY);
        };
    }

    private AvaticaParameter toParameter(int ordinal) {
        return new AvaticaParameter(
                kind.isNumeric(),
                precision,
                scale,
                kind.jdbcType(),
                kind.name(),
                kind.jdbcClass().getName(),
                "?" + ordinal);
    }
}
