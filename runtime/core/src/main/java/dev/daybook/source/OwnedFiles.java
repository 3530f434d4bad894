package dev.daybook.source;

import dev.daybook.cache.FileCache;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tables of files that Daybook wrote itself, whose columns are known beforehand. */
public final class OwnedFiles {
    private OwnedFiles() {}

    /** A table with exactly these columns. A file that lacks one, and is not given a value for it, reads NULL. */
    public static StoredTable table(
            String name, List<Column> columns, List<FoundFile> files, FileCache cache, Expressions expressions) {
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        for (Column column : columns) {
            wanted.put(
                    Column.key(column.name()),
                    new Wanted(column.name(), column.name(), column.type(), true, false, true));
        }
        Dataset dataset =
                Dataset.registered(new Text("dataset_id", name, new Location(".daybook/catalog.db", 1)), 1, null, null);
        return FileTable.open(dataset, wanted, files, List.of(), cache, expressions);
    }
}
