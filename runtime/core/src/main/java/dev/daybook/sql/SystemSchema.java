package dev.daybook.sql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.RunRecord;
import dev.daybook.lineage.Lineages;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.ColumnType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** The catalog's own records. */
record SystemSchema(Supplier<CatalogSnapshot> catalog, Supplier<Lineages> lineages) implements Schema {
    static final String NAME = "daybook";

    private static final List<SystemTable<?>> TABLES = List.of(
            new SystemTable<>("runs", "Every run of a project", CatalogSnapshot::runs)
                    .with("run_id", ColumnType.STRING, RunRecord::id)
                    .with("project", ColumnType.STRING, RunRecord::project)
                    .with("period", ColumnType.STRING, RunRecord::period)
                    .with("as_of", ColumnType.DATE, RunRecord::asOf)
                    .with("status", ColumnType.STRING, run -> run.status().toString())
                    .with("started_at", ColumnType.TIMESTAMP, run -> inUtc(run.startedAt()))
                    .with("finished_at", ColumnType.TIMESTAMP, run -> inUtc(run.finishedAt()))
                    .with("error", ColumnType.STRING, RunRecord::error),
            new SystemTable<>("versions", "Every version of a registered dataset", SystemSchema::versions)
                    .with("dataset", ColumnType.STRING, DatasetVersion::name)
                    .with("version", ColumnType.INTEGER, version -> (long) version.version())
                    .with("version_id", ColumnType.STRING, DatasetVersion::id)
                    .with("project", ColumnType.STRING, DatasetVersion::project)
                    .with("run_id", ColumnType.STRING, DatasetVersion::runId)
                    .with("created_at", ColumnType.TIMESTAMP, version -> inUtc(version.createdAt()))
                    .with("slice_count", ColumnType.INTEGER, version ->
                            (long) version.slices().size())
                    .with("row_count", ColumnType.INTEGER, DatasetVersion::rows));

    @Override
    public List<String> names() {
        return Lists.transform(tables(), SystemTable::name);
    }

    @Override
    public List<TableInfo> describe(Predicate<String> wanted) {
        return tables().stream()
                .filter(table -> wanted.test(table.name()))
                .map(SystemTable::describe)
                .toList();
    }

    @Override
    public Optional<RelNode> open(String name, Algebra algebra) {
        return tables().stream()
                .filter(table -> table.name().equalsIgnoreCase(name))
                .findFirst()
                .map(table -> table.rows(catalog.get(), algebra));
    }

    private List<SystemTable<?>> tables() {
        return ImmutableList.<SystemTable<?>>builder()
                .add(LineageTable.of(lineages))
                .addAll(TABLES)
                .build();
    }

    private static List<DatasetVersion> versions(CatalogSnapshot catalog) {
        return catalog.names().stream()
                .flatMap(name -> catalog.versions(name).stream())
                .toList();
    }

    private static @Nullable LocalDateTime inUtc(@Nullable Instant instant) {
        return instant == null ? null : LocalDateTime.ofInstant(instant.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
    }
}
