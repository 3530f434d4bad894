package dev.daybook.sql;

import dev.daybook.catalog.MetadataStore;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.planner.query.Query;
import dev.daybook.planner.yaml.WorkspaceCache;
import dev.daybook.source.SourceTables;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** SQL over one workspace. */
public final class WorkspaceSql implements SqlService {
    private final Path root;
    private final WorkspaceCache definitions;
    private final MetadataStore store;
    private final SourceTables sources;

    public WorkspaceSql(Path root, MetadataStore store) {
        this.root = root;
        this.definitions = new WorkspaceCache(root);
        this.store = store;
        this.sources = new SourceTables(root);
    }

    @Override
    public List<String> schemas(Access access) {
        try (Moment moment = now(access)) {
            return List.copyOf(moment.schemas().keySet());
        }
    }

    @Override
    public List<TableInfo> tables(Access access, BiPredicate<String, String> wanted) {
        try (Moment moment = now(access)) {
            return moment.schemas().entrySet().stream()
                    .flatMap(schema -> schema.getValue().describe(name -> wanted.test(schema.getKey(), name)).stream())
                    .toList();
        }
    }

    @Override
    public PreparedQuery prepare(String sql, String schema, Access access) {
        return DeepThreads.call(() -> new CheckedQuery(new Query(sql, schema), () -> now(access)));
    }

    @Override
    public QueryResult execute(String sql, String schema, Access access, List<@Nullable Object> values) {
        return CheckedQuery.execute(() -> new Query(sql, schema), now(access), values);
    }

    private Moment now(Access access) {
        return new Moment(root, definitions, store, sources, access);
    }
}
