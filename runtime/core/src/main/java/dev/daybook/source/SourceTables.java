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

    /** Without stamps, nothing shows that the table is still current. */
    private record Opened(Workspace workspace, Optional<List<FileStamp>> stamps, SourceTable table) {}

    public SourceTables(Path root) {
        this.root = root;
    }

    /** Throws a {@link DaybookException} if the dataset cannot be found, or does not match its definition. */
    public SourceTable open(Workspace workspace, DatasetReference reference, Expressions expressions) {
        Dataset dataset = workspace.dataset(reference);
        Project noOverrides = new Project(dataset.id(), reference, Map.of(), Map.of(), List.of());
        Opened found = SourceFinder.open(
                root,
                dataset,
                Resolution.locateAnyPeriod(workspace, noOverrides, dataset),
                files -> open(workspace, dataset, files, expressions));
        opened.put(dataset.id().value(), found);
        return found.table();
    }

    private Opened open(Workspace workspace, Dataset dataset, List<FoundFile> files, Expressions expressions) {
        Optional<List<FileStamp>> stamps = files.stream().anyMatch(file -> file.table() != null)
                ? Optional.empty()
                : FileStamp.of(Lists.transform(files, FoundFile::path));
        Opened known = opened.get(dataset.id().value());
        if (known != null
                && known.workspace().equals(workspace)
                && stamps.isPresent()
                && stamps.equals(known.stamps())) {
            return known;
        }
        return new Opened(
                workspace, stamps, FileTable.open(dataset, files, List.of(), FileCache.shared(), expressions));
    }
}
