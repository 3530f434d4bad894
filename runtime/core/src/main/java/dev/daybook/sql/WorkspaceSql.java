package dev.daybook.sql;

import dev.daybook.catalog.MetadataStore;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.planner.query.Query;
import dev.daybook.planner.yaml.WorkspaceCache;
import dev.daybook.source.SourceTables;
import java.nio.file.Path;
import java.util.List;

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
    public List<TableInfo> tables(Access access) {
        try (Moment moment = now(access)) {
            return moment.schemas().values().stream()
                    .flatMap(schema -> schema.describe().stream())
                    .toList();
        }
    }

    @Override
    public PreparedQuery prepare(String sql, String schema, Access access) {
        return DeepThreads.call(() -> new CheckedQuery(new Query(sql, schema), () -> now(access)));
    }

    private Moment now(Access access) {
        return new Moment(root, definitions, store, sources, access);
    }
}
