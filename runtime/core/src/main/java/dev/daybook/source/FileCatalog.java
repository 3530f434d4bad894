package dev.daybook.source;

import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.cache.FileCache;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.resolver.Resolution;
import dev.daybook.planner.resolver.SourceLocation;
import dev.daybook.planner.type.Column;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The declared datasets of a workspace, as one project's resolvers find them. */
public final class FileCatalog implements SourceCatalog {
    private final Path root;
    private final Workspace workspace;
    private final Project project;
    private final Expressions expressions;
    private final boolean anyPeriod;
    private final Map<Request, Opened> opened = new LinkedHashMap<>();

    private record Request(Dataset dataset, List<Period> periods) {}

    private record Opened(List<SourceLocation> locations, List<FoundFile> files, SourceTable table) {}

    /** With {@code anyPeriod}, a table has the files of all periods, whichever are asked for. */
    public FileCatalog(Path root, Workspace workspace, Project project, Expressions expressions, boolean anyPeriod) {
        this.root = root;
        this.workspace = workspace;
        this.project = project;
        this.expressions = expressions;
        this.anyPeriod = anyPeriod;
    }

    @Override
    public SourceTable open(Dataset dataset, List<Period> periods) {
        return opened.computeIfAbsent(new Request(dataset, anyPeriod ? List.of() : periods), first -> {
                    boolean allPeriods =
                            anyPeriod || (periods.isEmpty() && dataset.temporalMode() == TemporalMode.PERIOD);
                    List<SourceLocation> locations = allPeriods
                            ? Resolution.locateAnyPeriod(workspace, project, dataset)
                            : Resolution.locate(workspace, project, dataset, periods);
                    return SourceFinder.open(
                            root,
                            dataset,
                            locations,
                            files -> new Opened(
                                    locations,
                                    files,
                                    FileTable.open(dataset, files, periods, FileCache.NONE, expressions)));
                })
                .table();
    }

    /** The dataset opened so far that reads a file, or that would read it once it existed. */
    public Optional<Dataset> readerOf(Path file) {
        Path real = RealPaths.of(file);
        boolean exists = Files.exists(real);
        return opened.entrySet().stream()
                .filter(each -> (exists
                                && each.getValue().files().stream()
                                        .anyMatch(found ->
                                                RealPaths.of(found.path()).equals(real)))
                        || (!anyPeriod
                                && SourceFinder.wouldFind(
                                        root,
                                        each.getKey().dataset(),
                                        each.getValue().locations(),
                                        file)))
                .map(each -> each.getKey().dataset())
                .findFirst();
    }

    /** The dataset opened so far that reads a table. */
    public Optional<Dataset> readerOf(RemoteTable table) {

        return opened.entrySet().stream()
                .filter(each -> each.getValue().files().stream()
                        .flatMap(found -> Stream.ofNullable(found.table()))
                        .anyMatch(read -> Formats.databases().isSame(read, table)))
                .map(each -> each.getKey().dataset())
                .findFirst();
    }

    /** A table with the columns that a dataset declares, and those that place its rows in time. */
    public static SourceTable withoutRows(Dataset dataset) {
        Stream<Column> columns = Wanted.by(dataset).values().stream()
                .filter(Wanted::declared)
                .map(column -> new Column(column.name(), column.typeOrUsual(dataset)));
        return new FileTable(
                dataset.id().value(),
                Stream.concat(columns, Stream.of(SourceTable.POSITION)).toList(),
                List.of());
    }
}
