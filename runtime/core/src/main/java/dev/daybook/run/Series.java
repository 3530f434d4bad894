package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.SeriesResult;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.LazySnapshot;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.catalog.RunDetails;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Does one run or several, on record, and decides which can go on after one has gone wrong. Used once. */
public final class Series {
    private final Path root;
    private final Workspace workspace;
    private final MetadataStore store;
    private final RunRequest request;
    private final List<SeriesResult.Entry> entries = new ArrayList<>();
    private final List<Registry.Pending> pending = new ArrayList<>();
    /** In a full refresh, the runs whose records stay open until the end, by their position among the entries. */
    private final Map<Integer, Recording> open = new LinkedHashMap<>();
    /** Projects whose datasets are not up to date, with the first run that left them so. */
    private final Map<String, SeriesResult.Entry> behind = new HashMap<>();

    private @Nullable String haltedBecause;

    public Series(Path root, Workspace workspace, MetadataStore store, RunRequest request) {
        this.root = root;
        this.workspace = workspace;
        this.store = store;
        this.request = request;
    }

    /** Whether a request is for a range of periods or for every project. */
    public static boolean isMeantBy(RunRequest request) {
        return request.isForAllProjects() || Schedule.isRange(request.period());
    }

    /** Does one project for one period. */
    public RunResult runOne() {
        SeriesResult.Entry entry = execute(
                        new Schedule(List.of(request), new Dependencies(workspace, List.of())), each -> {})
                .runs()
                .get(0);
        if (entry.failure() != null) {
            throw entry.result() == null ? entry.failure() : new RunFailedException(entry.failure(), entry.result());
        }
        return requireNonNull(entry.result());
    }

    /** Throws only if validation fails, when nothing has been written. The listener hears of each run once it is final. */
    public SeriesResult runAll(Consumer<SeriesResult.Entry> listener) {
        return execute(mending(() -> Schedule.of(root, workspace, store, request)), listener);
    }

    /** A run clears litter once it is planned, but the folder that a killed run left aside may be one that it must list. */
    private <T> T mending(Supplier<T> planning) {
        try {
            return planning.get();
        } catch (DaybookException e) {
            boolean unread = e.faults().stream().anyMatch(fault -> fault.code() == ErrorCode.READ_FAILED);
            List<RunDetails.Written> abandoned = unread && !request.isDryRun() ? store.abandonedOutputs() : List.of();
            if (abandoned.isEmpty()) {
                throw e;
            }
            abandoned.forEach(output -> Recording.clearLitter(root, output));
            return planning.get();
        }
    }

    private SeriesResult execute(Schedule schedule, Consumer<SeriesResult.Entry> listener) {
        boolean refreshes = request.isFullRefresh() && !request.isDryRun();
        try (Rehearsal rehearsal = new Rehearsal(readLater(schedule), pending)) {
            for (RunRequest run : schedule.runs()) {
                String reason = reasonToSkip(run, schedule.dependencies());
                SeriesResult.Entry entry = reason == null
                        ? attempt(run, rehearsal)
                        : new SeriesResult.Entry(run.project(), run.period(), null, null, reason);
                note(entry);
                if (!refreshes) {
                    listener.accept(entry);
                }
            }
            if (refreshes) {
                endRefresh();
                entries.forEach(listener);
            }
        } finally {
            open.values().forEach(Recording::close);
        }
        boolean sound = entries.stream().allMatch(entry -> entry.failure() == null && entry.skippedBecause() == null);
        return new SeriesResult(entries, sound && (behind.isEmpty() || !request.isForAllProjects()));
    }

    private Set<String> readLater(Schedule schedule) {
        return schedule.runs().stream()
                .skip(1)
                .flatMap(run -> workspace.project(run.project()).references().stream())
                .map(reference -> reference.datasetId().value())
                .collect(Collectors.toSet());
    }

    private void note(SeriesResult.Entry entry) {
        entries.add(entry);
        if (entry.failure() != null || entry.result() == null || !isRegistered(entry.project(), entry.result())) {
            behind.putIfAbsent(entry.project(), entry);
            boolean cancelled = entry.failure() != null && entry.failure().code() == ErrorCode.CANCELLED;
            if (haltedBecause == null && (cancelled || request.isFullRefresh())) {
                haltedBecause = describe(entry);
            }
        }
    }

    private boolean isRegistered(String project, RunResult result) {
        return result.outputs().stream()
                        .filter(output -> output.datasetId() != null)
                        .count()
                == workspace.project(project).registrations().size();
    }

    private @Nullable String reasonToSkip(RunRequest run, Dependencies dependencies) {
        if (haltedBecause != null) {
            return haltedBecause;
        }
        for (SeriesResult.Entry earlier : entries) {
            boolean stopped =
                    earlier.project().equals(run.project()) && (earlier.failure() != null || earlier.result() == null);
            boolean needed = dependencies.of(run.project()).contains(earlier.project())
                    || (dependencies.inPreviousPeriod(run.project()).contains(earlier.project())
                            && !Objects.equals(earlier.period(), run.period()));
            if (stopped || (needed && earlier.equals(behind.get(earlier.project())))) {
                return describe(earlier);
            }
        }
        return null;
    }

    private static String describe(SeriesResult.Entry entry) {
        return entry.label()
                + (entry.failure() != null
                        ? " failed"
                        : entry.result() == null ? " was skipped" : " was not registered");
    }

    private SeriesResult.Entry attempt(RunRequest run, Rehearsal rehearsal) {
        try (LazySnapshot catalog = new LazySnapshot(store)) {
            Registry registry = new Registry(root, catalog, pending, run.isFullRefresh());
            PlannedRun planned = mending(() -> new PlannedRun(root, workspace, run, PlannedRun.Purpose.RUN, registry));
            if (run.isDryRun()) {
                return outcome(planned, rehearsal);
            }
            if (run.isFullRefresh()) {
                Recording recording = new Recording(root, store, planned, pending);
                open.put(entries.size(), recording);
                return outcome(planned, recording);
            }
            try (Recording recording = new Recording(root, store, planned, null)) {
                return ended(outcome(planned, recording), recording);
            }
        } catch (DaybookException e) {
            return new SeriesResult.Entry(run.project(), run.period(), null, e, null);
        }
    }

    private static SeriesResult.Entry outcome(PlannedRun planned, Registrar registrar) {
        RunRequest run = planned.request();
        try {
            return new SeriesResult.Entry(
                    run.project(), run.period(), new Run(planned, registrar).execute(), null, null);
        } catch (RunFailedException e) {
            return new SeriesResult.Entry(run.project(), run.period(), e.result(), e, null);
        } catch (DaybookException e) {
            RunResult nothing = new RunResult(planned.id(), RunResult.Status.FAILED, List.of(), List.of());
            return new SeriesResult.Entry(run.project(), run.period(), nothing, e, null);
        }
    }

    private static SeriesResult.Entry ended(SeriesResult.Entry entry, Recording recording) {
        RunResult result = recording.end(requireNonNull(entry.result()), entry.failure());
        return new SeriesResult.Entry(entry.project(), entry.period(), result, entry.failure(), null);
    }

    /** Makes one version of each dataset, or none at all. */
    private void endRefresh() {
        Map<String, DatasetVersion> versions = new HashMap<>();
        DaybookException refusal = null;
        if (haltedBecause != null) {
            refusal = Fault.of(ErrorCode.CANCELLED, "the full refresh registers nothing, because " + haltedBecause)
                    .toException();
        } else if (!pending.isEmpty()) {
            try {
                store.register(Lists.transform(pending, Registry.Pending::registration), true)
                        .forEach(version -> versions.put(version.name(), version));
            } catch (DaybookException e) {
                refusal = e;
            }
        }
        for (Map.Entry<Integer, Recording> run : open.entrySet()) {
            SeriesResult.Entry entry = entries.get(run.getKey());
            entries.set(
                    run.getKey(),
                    ended(
                            refusal == null ? registered(entry, versions) : unregistered(entry, refusal),
                            run.getValue()));
        }
    }

    private static SeriesResult.Entry registered(SeriesResult.Entry entry, Map<String, DatasetVersion> versions) {
        RunResult result = requireNonNull(entry.result());
        List<RunResult.Output> outputs = result.outputs().stream()
                .map(output -> output.registeredAs(output.datasetId(), versions.get(output.datasetId())))
                .toList();
        return new SeriesResult.Entry(
                entry.project(),
                entry.period(),
                new RunResult(result.runId(), result.status(), outputs, result.warnings()),
                null,
                null);
    }

    private SeriesResult.Entry unregistered(SeriesResult.Entry entry, DaybookException refusal) {
        RunResult result = requireNonNull(entry.result());
        if (result.outputs().stream().allMatch(output -> output.datasetId() == null)) {
            return entry;
        }
        behind.putIfAbsent(entry.project(), entry);
        List<RunResult.Output> written = result.outputs().stream()
                .filter(output -> output.destination() != null)
                .map(output -> output.registeredAs(null, null))
                .toList();
        boolean lost =
                entry.failure() == null && written.size() < result.outputs().size();
        RunResult left = new RunResult(
                result.runId(), lost ? RunResult.Status.FAILED : result.status(), written, result.warnings());
        return new SeriesResult.Entry(
                entry.project(),
                entry.period(),
                lost ? left : left.withWarning(refusal.faults().get(0).message()),
                lost ? refusal : entry.failure(),
                null);
    }
}
