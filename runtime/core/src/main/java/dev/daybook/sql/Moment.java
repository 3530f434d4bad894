package dev.daybook.sql;

import com.google.common.base.Suppliers;
import dev.daybook.catalog.LazySnapshot;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.lineage.Lineages;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.query.QueryCatalog;
import dev.daybook.planner.query.TableName;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.yaml.WorkspaceCache;
import dev.daybook.run.Previews;
import dev.daybook.source.SourceTables;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** All that one statement can see: the definitions and the catalog, each read once and only if needed. */
final class Moment implements QueryCatalog, AutoCloseable {
    private final LazySnapshot catalog;
    private final Previews pipelines;
    private final Access access;
    private final LocalDateTime time = LocalDateTime.now(ZoneOffset.UTC);
    private final Map<String, Schema> schemas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Moment(Path root, WorkspaceCache definitions, MetadataStore store, SourceTables sources, Access access) {
        Supplier<Workspace> workspace = Suppliers.memoize(definitions::current);
        this.catalog = new LazySnapshot(store);
        this.pipelines = new Previews(root, workspace, catalog);
        this.access = access;
        schemas.put(SqlService.DEFAULT_SCHEMA, new DatasetsSchema(catalog, access));
        if (access.admin()) {
            schemas.put(SourcesSchema.NAME, new SourcesSchema(workspace, sources));
            schemas.put(
                    SystemSchema.NAME, new SystemSchema(catalog, () -> new Lineages(root, workspace.get(), catalog)));
        }
    }

    /** In order of name. */
    Map<String, Schema> schemas() {
        return schemas;
    }

    LocalDateTime time() {
        return time;
    }

    @Override
    public Plan open(TableName name, Algebra algebra) {
        if (name instanceof TableName.Pipeline pipeline) {
            if (!access.admin()) {
                throw Fault.of(ErrorCode.DATASET_NOT_FOUND, "pipeline(...) needs the admin grant")
                        .toException();
            }
            return pipelines.plan(pipeline, algebra, time);
        }
        TableName.Stored stored = (TableName.Stored) name;
        RelNode rows = Optional.ofNullable(schemas.get(stored.schema()))
                .flatMap(schema -> schema.open(stored.name(), algebra))
                .orElseThrow(() -> notFound(stored));
        return new Plan(List.of(Tree.returning(rows)), List.of());
    }

    /** Reads the same for a table that has not been granted as for one that does not exist. */
    private DaybookException notFound(TableName.Stored name) {
        List<String> visible = new ArrayList<>();
        schemas.forEach((prefix, schema) -> schema.names().forEach(table -> visible.add(prefix + "." + table)));
        String likely = visible.stream()
                .filter(table -> Column.key(table).endsWith(Column.key("." + name.name())))
                .findFirst()
                .orElse(name.schema() + "." + name.name());
        return Fault.of(
                        ErrorCode.DATASET_NOT_FOUND,
                        "there is no table \"" + name.name() + "\" in the schema " + name.schema())
                .withHint(Suggestions.hint(likely, visible))
                .toException();
    }

    /** Lets a vacuum remove the versions that were seen. */
    @Override
    public void close() {
        catalog.close();
    }
}
