package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Reads files through a loader, each row as its values with bars between them. */
final class Tables {
    static final ColumnType MONEY = ColumnType.decimal(18, 2);

    private Tables() {}

    static DataFile open(DataLoader loader, Path file, List<Column> columns, Map<String, String> options)
            throws IOException {
        List<LoadRequest.Expected> expected = columns.stream()
                .map(column -> new LoadRequest.Expected(column.name(), column.type(), true))
                .toList();
        return loader.open(new LoadRequest(file, String.valueOf(file.getFileName()), expected, options));
    }

    static List<String> read(DataLoader loader, Path file, List<Column> columns, Map<String, String> options)
            throws IOException {
        List<String> rows = new ArrayList<>();
        for (Split split : open(loader, file, columns, options).splits()) {
            rows.addAll(read(split, columns));
        }
        return rows;
    }

    static List<String> read(Split split, List<Column> columns) throws IOException {
        List<String> rows = new ArrayList<>();
        try (SplitReader reader = split.open(Gather.range(0, columns.size()))) {
            for (int size = reader.next(); size > 0; size = reader.next()) {
                List<Vector> vectors = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    vectors.add(reader.read(column, null));
                }
                for (int row = 0; row < size; row++) {
                    StringJoiner line = new StringJoiner("|");
                    for (int column = 0; column < columns.size(); column++) {
                        Object value = Boxing.get(
                                vectors.get(column), columns.get(column).type(), row);
                        line.add(value == null ? "NULL" : Values.format(value));
                    }
                    rows.add(line.toString());
                }
            }
        }
        return rows;
    }
}
