package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.Options;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A row of nothing but NULLs would be skipped as blank when read, so one of its cells is written as an empty text. Where
 * every column can hold an empty text, that row has two readings, and an option must choose.
 */
final class NullRows {
    static final String OPTION = "empty_text_row";

    enum Reading {
        UNSTATED,
        NULLS,
        TEXT
    }

    private NullRows() {}

    /** The first column in which an empty text reads as NULL, or else the first. */
    static int markedColumn(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .filter(at -> !holdsEmptyText(columns.get(at)))
                .findFirst()
                .orElse(0);
    }

    static boolean holdsEmptyText(Column column) {
        return Set.of(ColumnType.STRING, ColumnType.BINARY).contains(column.type());
    }

    static Reading reading(Map<String, String> options) {
        if (!options.containsKey(OPTION)) {
            return Reading.UNSTATED;
        }
        return Options.choice(options, OPTION, List.of("nulls", "text")).equals("nulls") ? Reading.NULLS : Reading.TEXT;
    }

    /** Whether a row of a table of texts stands for NULLs. Throws {@link ValueException} if it may or may not. */
    static boolean isNullRow(Row row, Reading reading) {
        boolean isMarked =
                "".equals(row.cells()[0]) && Arrays.stream(row.cells()).skip(1).allMatch(Objects::isNull);
        if (isMarked && reading == Reading.UNSTATED) {
            throw new ValueException(
                    ErrorCode.BAD_DATA,
                    "the row holds only an empty text, which is also how a row of NULLs is written; choose with options: {"
                            + OPTION + ": nulls} or {" + OPTION + ": text}");
        }
        return isMarked && reading == Reading.NULLS;
    }
}
