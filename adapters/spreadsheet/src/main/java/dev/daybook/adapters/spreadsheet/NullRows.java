package dev.daybook.adapters.spreadsheet;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A row of nothing but NULLs would be skipped as blank when read, so one of its cells is written as an empty text. */
final class NullRows {
    private NullRows() {}

    /** The first column in which an empty text reads as NULL, or else the first. */
    static int markedColumn(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .filter(at -> !Set.of(ColumnType.STRING, ColumnType.BINARY)
                        .contains(columns.get(at).type()))
                .findFirst()
                .orElse(0);
    }
}
