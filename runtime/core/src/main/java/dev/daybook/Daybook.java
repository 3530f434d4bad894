package dev.daybook;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.LazySnapshot;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.catalog.VacuumResult;
import dev.daybook.diff.Diff;
import dev.daybook.diff.DiffRequest;
import dev.daybook.diff.VersionComparison;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.explain.Explanation;
import dev.daybook.lineage.Lineage;
import dev.daybook.lineage.Lineages;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.export.Script;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.yaml.WorkspaceReader;
import dev.daybook.run.Dependencies;
import dev.daybook.run.PlannedRun;
import dev.daybook.run.Previews;
import dev.daybook.run.Series;
import dev.daybook.run.SqlExport;
import dev.daybook.scenario.ScenarioResult;
import dev.daybook.scenario.ScenarioRun;
import dev.daybook.source.RealPaths;
import dev.daybook.sql.SqlService;
import dev.daybook.sql.WorkspaceSql;
import dev.daybook.trace.Trace;
import dev.daybook.trace.TraceRequest;
import dev.daybook.trace.Tracer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workspace, to validate, explain and run its projects. Definitions are read afresh for each call, and calls may come
 * from several threads. A fault is thrown as a {@link DaybookException}.
 *
 * <pre>{@code
 * try (Daybook daybook = Daybook.open(Path.of("examples/close"))) {
 *     daybook.run("close", "2026-01");
 * }
 * }</pre>
 */
public final class Daybook implements AutoCloseable {
    private final Path root;
    private final MetadataStore store;
    private final Supplier<SqlService> sql;
    private volatile boolean closed;

    private Daybook(Path root) {
        this.root = root;
        this.store = new MetadataStore(root);
        this.sql = Suppliers.memoize(() -> new WorkspaceSql(root, store));
    }

    public static Daybook open(Path workspace) {
        if (!Files.isDirectory(workspace)) {
            throw Fault.of(ErrorCode.INVALID_DEFINITION, "the workspace " + workspace + " is not a folder")
                    .toException();
        }
        return new Daybook(RealPaths.of(workspace));
    }

    /** The period may be null if every dataset of the project is a snapshot. */
    public RunResult run(String project, @Nullable String period) {
        return run(RunRequest.of(project, period));
    }

    /**
     * Validates the run, and then does it. Interrupting the calling thread cancels it.
     *
     * @throws RunFailedException if it fails after validation
     */
    public RunResult run(RunRequest request) {
        prepareCatalog(request);
        return withDefinitions(workspace -> new Series(root, workspace, store, request).runOne());
    }

    /**
     * Runs a range of periods, as in {@code 2026-01..2026-06}, or {@linkplain RunRequest#ofAll every project}. All runs
     * are validated first, and a fault there is thrown. What fails later is in the result.
     *
     * @param listener hears of each run once its outcome is final
     */
    public SeriesResult runSeries(RunRequest request, Consumer<SeriesResult.Entry> listener) {
        prepareCatalog(request);
        return withDefinitions(workspace -> new Series(root, workspace, store, request).runAll(listener));
    }

    private void prepareCatalog(RunRequest request) {
        if (!request.isDryRun()) {
            MetadataStore.warmUp();
        }
    }

    /** The registered datasets and the runs as they are now. The caller closes it. */
    public CatalogSnapshot catalog() {
        checkState(!closed, "this Daybook has been closed");
        return store.snapshot();
    }

    /** Removes all but each registered dataset's last {@code keep} versions, and never the latest or one that a project pins. */
    public VacuumResult vacuum(int keep) {
        return withDefinitions(workspace -> {
            if (!workspace.faults().isEmpty()) {
                Fault refusal = Fault.of(
                        ErrorCode.INVALID_DEFINITION,
                        "nothing was removed, because a faulty definition may pin a version");
                throw new DaybookException(Stream.concat(workspace.faults().stream(), Stream.of(refusal))
                        .toList());
            }
            SetMultimap<String, Integer> pinned = HashMultimap.create();
            workspace.projects().stream()
                    .flatMap(project -> project.references().stream())
                    .filter(reference -> reference.version() != null)
                    .forEach(reference -> pinned.put(reference.datasetId().value(), reference.version()));
            return store.vacuum(keep, pinned);
        });
    }

    /** Every fault of every definition. It reads no rows. */
    public List<Fault> validate() {
        return withDefinitions(workspace -> {
            Faults faults = new Faults();
            faults.addAll(workspace.faults());
            faults.attempt(new Dependencies(workspace, workspace.projects())::order);
            workspace
                    .projects()
                    .forEach(project -> validate(workspace, project.id().value(), null, faults));
            return faults.list();
        });
    }

    /** Every fault that would stop a run of the project in the period, or with null in any period. It reads no rows. */
    public List<Fault> validate(String project, @Nullable String period) {
        return withDefinitions(workspace -> {
            Faults faults = new Faults();
            validate(workspace, project, period, faults);
            return faults.list();
        });
    }

    private void validate(Workspace workspace, String project, @Nullable String period, Faults faults) {
        try (LazySnapshot catalog = new LazySnapshot(store)) {
            faults.attempt(() -> new PlannedRun(
                    root, workspace, RunRequest.of(project, period), PlannedRun.Purpose.VALIDATION, catalog));
        }
    }

    /** Read-only SQL over the registered datasets, the declared ones and the projects. */
    public SqlService sql() {
        checkState(!closed, "this Daybook has been closed");
        return sql.get();
    }

    /** The run as queries for another engine, over the tables that SQL shows. */
    public List<StandardQuery> standardForm(RunRequest request) {
        return withCatalog((workspace, catalog) ->
                new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN, catalog).standardForm());
    }

    /** The plan that the engine would run. */
    public Explanation explain(RunRequest request) {
        return withCatalog((workspace, catalog) ->
                Explanation.optimized(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN, catalog)));
    }

    /** The plan as lowered from the definitions, before any rule. */
    public Explanation explainLogical(RunRequest request) {
        return withCatalog((workspace, catalog) ->
                Explanation.logical(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN, catalog)));
    }

    /** The run as SQL for another engine. What that cannot compute exactly is {@code UNSUPPORTED}. */
    public Script exportSql(RunRequest request, SqlTarget target) {
        return withCatalog((workspace, catalog) ->
                SqlExport.script(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN, catalog), target));
    }

    /** Runs the project without writing, and adds to its plan each operation's rows and time. */
    public Explanation analyze(RunRequest request) {
        return withCatalog((workspace, catalog) -> Explanation.analyzed(
                workspace.project(request.project()),
                new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN, catalog),
                new PlannedRun(root, workspace, request.withDryRun(true), PlannedRun.Purpose.ANALYSIS, catalog)));
    }

    /** Runs the scenarios of a project, or with null all of them. They write nothing. */
    public List<ScenarioResult> test(@Nullable String project) {
        return withCatalog((workspace, catalog) ->
                ScenarioRun.all(workspace, project, new Previews(root, () -> workspace, catalog)));
    }

    /** The history of each row that meets a condition at some point of a run. It writes nothing. */
    public Trace trace(TraceRequest request) {
        return withCatalog((workspace, catalog) -> Tracer.trace(root, workspace, catalog, request));
    }

    /** The source columns and operations behind {@code DATASET} or {@code DATASET.COLUMN}, across projects. It reads no rows. */
    public Lineage lineage(String name) {
        return withCatalog((workspace, catalog) -> new Lineages(root, workspace, catalog).of(name));
    }

    /** How two versions of registered datasets differ, period by period. */
    public Diff diff(DiffRequest request) {
        return withCatalog((workspace, catalog) -> new VersionComparison(workspace, catalog.get(), request).compare());
    }

    private <T> T withCatalog(BiFunction<Workspace, LazySnapshot, T> work) {
        try (LazySnapshot catalog = new LazySnapshot(store)) {
            return withDefinitions(workspace -> work.apply(workspace, catalog));
        }
    }

    private <T> T withDefinitions(Function<Workspace, T> work) {
        checkState(!closed, "this Daybook has been closed");
        return DeepThreads.call(() -> work.apply(WorkspaceReader.read(root)));
    }

    @Override
    public void close() {
        closed = true;
    }
}
