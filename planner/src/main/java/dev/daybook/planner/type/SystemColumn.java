package dev.daybook.planner.type;

import java.util.Arrays;
import java.util.Optional;

/** The columns that every working row has: readable in any expression, never assignable. */
public enum SystemColumn {
    ROW_ID("_row_id", ColumnType.STRING),
    SOURCE_DATASET("_source_dataset", ColumnType.STRING),
    OPERATION_SEQ("_operation_seq", ColumnType.INTEGER),
    UPDATED_AT("_updated_at", ColumnType.TIMESTAMP),
    DELETED("_deleted", ColumnType.BOOLEAN),
    PERIOD("_period", ColumnType.STRING);

    private final String columnName;

    @SuppressWarnings("ImmutableEnumChecker") // a record of immutable values
    private final ColumnType type;

    SystemColumn(String columnName, ColumnType type) {
        this.columnName = columnName;
        this.type = type;
    }

    public static Optional<SystemColumn> named(String name) {
        return Arrays.stream(values())
                .filter(column -> column.columnName.equalsIgnoreCase(name))
                .findFirst();
    }

    public String columnName() {
        return columnName;
    }

    public Column column() {
        return new Column(columnName, type);
    }
}
