package dev.daybook.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybook.cache.FileCache;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.RegisteredColumn;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.Slice;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.PeriodWindow;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.source.FileCatalog;
import dev.daybook.source.OwnedFiles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The datasets that one project can read: the declared ones, and the registered ones. */
final class ProjectSources implements SourceCatalog {
    private final Planning planning;
    private final Project project;
    private final Forecast forecast;
    private final boolean foresees;
    private final FileCatalog declared;
    private final IdentityHashMap<Dataset, Shown> shown = new IdentityHashMap<>();

    /** A registered dataset as a reference finds it. The version is null unless it is in the catalog. */
    private record Shown(@Nullable Integer version, List<RegisteredColumn> columns, List<Slice> slices) {}

    /** With {@code foresees}, a dataset that some project would register counts as there, and empty. */
    ProjectSources(Planning planning, Project project, Forecast forecast, boolean foresees) {
        this.planning = planning;
        this.project = project;
        this.forecast = forecast;
        this.foresees = foresees;
        this.declared = new FileCatalog(
                planning.root(),
                planning.workspace(),
                project,
                planning.algebra().expressions(),
                planning.anyPeriod());
    }

    FileCatalog declared() {
        return declared;
    }

    @Override
    public Optional<Dataset> registered(DatasetReference reference, @Nullable Period period) {
        String name = reference.datasetId().value();
        if (planning.workspace().declares(name)) {
            return Optional.empty();
        }
        Registry registry = planning.registry();
        Optional<DatasetVersion> stored = registry.catalog().find(name);
        Optional<Project> owner = planning.workspace().registrarOf(name);
        if (stored.isEmpty() && owner.isEmpty()) {
            throw unknown(reference.datasetId());
        }
        if (planning.byDefinitions() && owner.isPresent()) {
            return Optional.of(foreseen(reference, owner.get()));
        }
        Integer pinned = reference.version();
        if (pinned != null) {
            return Optional.of(show(
                    reference, registry.catalog().find(name, pinned).orElseThrow(() -> noVersion(reference)), true));
        }
        if (reference.window() != PeriodWindow.PREVIOUS
                && project.registrations().containsKey(name)) {
            throw Fault.at(
                            reference.datasetId().location(),
                            ErrorCode.INVALID_DEFINITION,
                            "project \"" + project.id() + "\" reads \"" + name + "\", which it registers itself")
                    .withHint(
                            "Each run would build on the last one's result. Read it with \"period: previous\", or pin a dataset_version.")
                    .toException();
        }
        // A full refresh hides the old slices, except from a run that looks back before its first period.
        boolean looksBack = registry.isRefresh() && reference.window() == PeriodWindow.PREVIOUS && period != null;
        Predicate<DatasetVersion> serves = version -> !looksBack
                || version.slices().stream()
                        .anyMatch(slice -> slice.overlaps(requireNonNull(period).start(), period.end()));
        return registry.upcoming(name)
                .filter(serves)
                .map(version -> show(reference, version, false))
                .or(() -> stored.filter(version -> owner.isEmpty() || serves.test(version))
                        .map(version -> show(reference, version, true)))
                .or(() -> Optional.of(foreseen(reference, owner.orElseThrow())));
    }

    private Dataset show(DatasetReference reference, DatasetVersion version, boolean inCatalog) {
        Text id = reference.datasetId();
        Text calendarId = Optional.ofNullable(version.slices().get(0).period())
                .flatMap(first -> planning.workspace().calendars().find(first.identifier()))
                .map(first -> new Text("calendar_id", first.calendar().id(), id.location()))
                .orElse(null);
        Dataset dataset = Dataset.registered(id, version.version(), version.periodLevel(), calendarId);
        shown.put(
                dataset,
                new Shown(
                        inCatalog ? Integer.valueOf(version.version()) : null,
                        version.queryableColumns(),
                        version.slices()));
        return dataset;
    }

    /** A version with only the slices in these files, as a recorded run found it. */
    Dataset showing(DatasetReference reference, DatasetVersion version, Set<String> files) {
        Dataset dataset = show(reference, version, true);
        List<Slice> slices = version.slices().stream()
                .filter(slice -> files.contains(slice.file()))
                .toList();
        shown.put(dataset, new Shown(version.version(), version.queryableColumns(), slices));
        return dataset;
    }

    private Dataset foreseen(DatasetReference reference, Project owner) {
        Text id = reference.datasetId();
        if (!foresees && !reference.allowEmpty() && reference.window() != PeriodWindow.PREVIOUS) {
            throw Fault.at(id.location(), ErrorCode.DATASET_NOT_FOUND, "dataset \"" + id + "\" is not registered yet")
                    .withHint("Run project \"" + owner.id() + "\" first, or every project with --all.")
                    .toException();
        }
        List<Column> foreseen = new ArrayList<>(forecast.columns(id, owner));
        if (Column.indexOf(foreseen, SystemColumn.PERIOD.columnName()) < 0) {
            foreseen.add(SystemColumn.PERIOD.column());
        }
        List<RegisteredColumn> columns = foreseen.stream()
                .map(column -> new RegisteredColumn(column.name(), column.type(), ""))
                .toList();
        Period run = planning.context().period();
        Dataset dataset = Dataset.registered(id, 1, run == null ? null : run.level(), null);
        shown.put(dataset, new Shown(null, columns, List.of()));
        return dataset;
    }

    @Override
    public SourceTable open(Dataset dataset, List<Period> periods) {
        Shown found = shown.get(dataset);
        if (found == null) {
            return planning.byDefinitions() && !dataset.columns().isEmpty()
                    ? FileCatalog.withoutRows(dataset)
                    : declared.open(dataset, periods);
        }
        List<Column> columns = Stream.concat(
                        found.columns().stream().map(RegisteredColumn::column), Stream.of(SourceTable.SLICE))
                .toList();
        return OwnedFiles.table(
                dataset.id().value(),
                columns,
                planning.registry().files(found.slices()),
                FileCache.NONE,
                planning.algebra().expressions());
    }

    /** The descriptions of a dataset's columns, by {@link Column#key}. */
    Map<String, String> descriptions(Dataset dataset) {
        Map<String, String> descriptions = new HashMap<>();
        dataset.columns()
                .forEach(column -> descriptions.put(Column.key(column.name().value()), column.description()));
        Optional.ofNullable(shown.get(dataset))
                .ifPresent(found -> found.columns()
                        .forEach(column -> descriptions.put(Column.key(column.name()), column.description())));
        descriptions.values().removeIf(String::isEmpty);
        return descriptions;
    }

    /** A read as the catalog records it. */
    RunDetails.Input input(DatasetRead read) {
        List<Period> periods = read.periods();
        LocalDate start = periods.isEmpty() ? null : periods.get(0).start();
        LocalDate end =
                periods.isEmpty() ? null : periods.get(periods.size() - 1).end();
        Shown found = shown.get(read.dataset());
        Stream<String> names = found == null
                ? ((StoredTable) read.table()).parts().stream().map(StoredTable.Part::name)
                : found.slices().stream()
                        .filter(slice -> slice.overlaps(start, end))
                        .map(Slice::file);
        return new RunDetails.Input(
                read.operation(),
                read.dataset().id().value(),
                found == null ? Integer.valueOf(read.dataset().version()) : found.version(),
                found != null,
                read.reference().version() != null,
                start,
                end,
                names.flatMap(name -> file(name).stream()).toList());
    }

    private Optional<RunDetails.SourceFile> file(String name) {
        try {
            return Optional.of(RunDetails.SourceFile.of(planning.root(), name));
        } catch (IOException | InvalidPathException e) {
            // A database table; or a file that has just gone, which the scan reports.
            return Optional.empty();
        }
    }

    private DaybookException unknown(Text id) {
        Set<String> names = new TreeSet<>(planning.registry().catalog().names());
        names.addAll(planning.workspace().datasetNames());
        return Fault.at(id.location(), ErrorCode.DATASET_NOT_FOUND, "there is no dataset \"" + id + "\"")
                .withHint(Suggestions.hint(id.value(), names))
                .toException();
    }

    private DaybookException noVersion(DatasetReference reference) {
        Text id = reference.datasetId();
        String existing = planning.registry().catalog().versions(id.value()).stream()
                .map(version -> Integer.toString(version.version()))
                .collect(joining(", "));
        return Fault.at(
                        id.location(),
                        ErrorCode.DATASET_NOT_FOUND,
                        "dataset \"" + id + "\" has no version " + reference.version())
                .withHint("Versions that dataset_version can pin: " + (existing.isEmpty() ? "none" : existing))
                .toException();
    }

    ProjectLowering lowering() {
        return new ProjectLowering(planning.algebra(), planning.workspace(), project, this, planning.context());
    }
}
