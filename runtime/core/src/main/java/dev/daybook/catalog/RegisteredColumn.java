package dev.daybook.catalog;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;

/** A column of a registered dataset. The description may be empty. */
public record RegisteredColumn(String name, ColumnType type, String description) {
    public Column column() {
        return new Column(name, type);
    }
}
