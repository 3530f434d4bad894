package dev.daybook.sql;

import dev.daybook.planner.type.Column;
import java.util.List;

/**
 * A table that SQL can select from.
 *
 * @param description empty if it has none
 */
public record TableInfo(String schema, String name, String description, List<ColumnInfo> columns) {
    /** A column of a table. The description is empty if it has none. */
    public record ColumnInfo(Column column, boolean nullable, String description) {}
}
