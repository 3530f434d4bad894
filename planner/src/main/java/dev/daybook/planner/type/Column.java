package dev.daybook.planner.type;

import java.util.List;
import java.util.Locale;

/** A named, typed column. Names match without regard to case. */
public record Column(String name, ColumnType type) {
    /** The most that a dataset may have, system columns aside. */
    public static final int MAX_COUNT = 10_000;

    /** The form of a name under which two spellings of it are equal. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The position of the column with this name, or -1. */
    public static int indexOf(List<Column> columns, String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
