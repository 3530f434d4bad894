package dev.daybook.source;

import com.google.common.collect.Lists;
import dev.daybook.cache.FileCache;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.resolver.Resolution;
import dev.daybook.planner.yaml.FileStamp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The declared datasets with all of their periods, opened again only when their files have changed. Safe for many threads. */
public final class SourceTables {
    private final Path root;
    private final Map<String, Opened> opened = new ConcurrentHashMap<>();

    private record Opened(Workspace workspace, List<FileStamp> stamps, SourceTable table) {}

    public SourceTables(Path root) {
        this.root = root;
    }

    /** Throws a {@link DaybookException} if the dataset cannot be found, or does not match its definition. */
    public SourceTable open(Workspace workspace, DatasetReference reference, Expressions expressions) {
        Dataset dataset = workspace.dataset(reference);
        Project noOverrides = new Project(dataset.id(), reference, Map.of(), Map.of(), List.of());
        List<FoundFile> files =
                SourceFinder.find(root, dataset, Resolution.locateAnyPeriod(workspace, noOverrides, dataset));
        Optional<List<FileStamp>> stamps = files.stream().anyMatch(file -> file.table() != null)
                ? Optional.empty()
                : FileStamp.of(Lists.transform(files, FoundFile::path));
        Opened known = opened.get(dataset.id().value());
        if (known != null && known.workspace().equals(workspace) && stamps.equals(Optional.of(known.stamps()))) {
            return known.table();
        }
        SourceTable table = FileTable.open(dataset, files, List.of(), FileCache.shared(), expressions);
        stamps.ifPresent(each -> opened.put(dataset.id().value(), new Opened(workspace, each, table)));
        return table;
    }
}
