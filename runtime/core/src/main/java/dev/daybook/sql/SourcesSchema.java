package dev.daybook.sql;

import com.google.common.collect.Maps;
import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.DeclaredColumn;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.source.SourceTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** The declared datasets, each at its highest active version and with all of its periods. */
record SourcesSchema(Supplier<Workspace> workspace, SourceTables tables) implements Schema {
    static final String NAME = "sources";

    @Override
    public List<String> names() {
        return workspace.get().datasetNames().stream()
                .filter(workspace.get()::declares)
                .sorted()
                .toList();
    }

    /** Leaves out a dataset that cannot be opened; selecting from it says why. */
    @Override
    public List<TableInfo> describe(Predicate<String> wanted) {
        Expressions expressions = new Algebra().expressions();
        return names().stream()
                .filter(wanted)
                .flatMap(name -> new Faults().attempt(() -> describe(name, expressions)).stream())
                .toList();
    }

    private TableInfo describe(String name, Expressions expressions) {
        List<Column> columns =
                tables.open(workspace.get(), reference(name), expressions).columns();
        Map<String, DeclaredColumn> declared = Maps.uniqueIndex(
                workspace.get().dataset(reference(name)).columns(),
                column -> Column.key(column.name().value()));
        return new TableInfo(
                NAME,
                name,
                workspace.get().dataset(reference(name)).description(),
                columns.subList(0, columns.size() - 1).stream()
                        .map(column -> {
                            DeclaredColumn said = declared.get(Column.key(column.name()));
                            return new TableInfo.ColumnInfo(
                                    column, said == null || said.nullable(), said == null ? "" : said.description());
                        })
                        .toList());
    }

    @Override
    public Optional<RelNode> open(String name, Algebra algebra) {
        return Schema.match(name, names())
                .map(id -> Schema.scan(tables.open(workspace.get(), reference(id), algebra.expressions()), algebra));
    }

    private static DatasetReference reference(String id) {
        return new DatasetReference(new Text("table", id, Location.NOWHERE), null, AsOf.PERIOD_START);
    }
}
