package dev.daybook.sql;

import com.google.common.base.Strings;
import dev.daybook.lineage.Lineage;
import dev.daybook.lineage.Lineages;
import dev.daybook.planner.type.ColumnType;
import java.util.function.Supplier;

/** {@code daybook.lineage}: a row for each source column of each column that a project registers. */
final class LineageTable {
    private record Link(Lineage.Entry entry, Lineage.Source source) {}

    private LineageTable() {}

    static SystemTable<?> of(Supplier<Lineages> lineages) {
        return new SystemTable<Link>(
                        "lineage",
                        "The source columns behind each registered column, or with no column_name behind the choice of rows",
                        catalog -> lineages.get().all().stream()
                                .flatMap(entry -> entry.sources().stream().map(source -> new Link(entry, source)))
                                .toList())
                .with("dataset", ColumnType.STRING, link -> link.entry().dataset())
                .with("column_name", ColumnType.STRING, link -> link.entry().column())
                .with("project", ColumnType.STRING, link -> link.entry().project())
                .with("role", ColumnType.STRING, link -> link.source().role().toString())
                .with("source_dataset", ColumnType.STRING, link -> link.source().dataset())
                .with("source_column", ColumnType.STRING, link -> link.source().column())
                .with(
                        "source_is_registered",
                        ColumnType.BOOLEAN,
                        link -> link.source().registered())
                .with(
                        "operations",
                        ColumnType.STRING,
                        link -> Strings.emptyToNull(link.source().numbers()));
    }
}
