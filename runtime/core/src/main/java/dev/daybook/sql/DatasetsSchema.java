package dev.daybook.sql;

import dev.daybook.cache.FileCache;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.planner.plan.Algebra;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import org.apache.calcite.rel.RelNode;

/** The registered datasets that a user has been granted, and for an administrator their older versions too. */
record DatasetsSchema(Supplier<CatalogSnapshot> catalog, Access access) implements Schema {

    @Override
    public List<String> names() {
        return catalog.get().names().stream()
                .filter(name -> access.admin() || access.datasets().contains(name))
                .toList();
    }

    @Override
    public List<TableInfo> describe(Predicate<String> wanted) {
        return names().stream()
                .filter(wanted)
                .flatMap(name -> catalog.get().find(name).stream())
                .map(version -> new TableInfo(
                        SqlService.DEFAULT_SCHEMA,
                        version.name(),
                        "Version " + version.version() + ", from project " + version.project(),
                        version.queryableColumns().stream()
                                .map(column -> new TableInfo.ColumnInfo(column.column(), true, column.description()))
                                .toList()))
                .toList();
    }

    @Override
    public Optional<RelNode> open(String name, Algebra algebra) {
        return Schema.match(name, names())
                .flatMap(catalog.get()::find)
                .or(() -> numbered(name))
                .map(version ->
                        Schema.scan(catalog.get().table(version, FileCache.shared(), algebra.expressions()), algebra));
    }

    private Optional<DatasetVersion> numbered(String written) {
        Matcher parts = DatasetVersion.LABEL.matcher(written);
        if (!access.admin() || !parts.matches()) {
            return Optional.empty();
        }
        int number = Integer.parseInt(parts.group(2));
        return Schema.match(parts.group(1), names()).map(name -> catalog.get().get(name, number));
    }
}
