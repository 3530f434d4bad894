package dev.daybook.run;

import com.google.common.collect.Multimaps;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.catalog.LazySnapshot;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.period.Period;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a series in order: period by period, and within one each project after those that it reads. Making one
 * validates them all, each against what those before it will have registered.
 */
record Schedule(List<RunRequest> runs, Dependencies dependencies) {
    private static final String RANGE = "..";

    /** Throws a {@link DaybookException} with every fault found. */
    static Schedule of(Path root, Workspace workspace, MetadataStore store, RunRequest request) {
        Faults faults = new Faults();
        if (request.isForAllProjects()) {
            faults.addAll(workspace.faults());
        }
        List<Project> projects =
                request.isForAllProjects() ? workspace.projects() : List.of(workspace.project(request.project()));
        if (projects.isEmpty()) {
            faults.add(Fault.of(ErrorCode.INVALID_DEFINITION, "the workspace has no project"));
        }
        Dependencies dependencies = new Dependencies(workspace, projects);
        List<@Nullable String> periods = periods(workspace, request.period());
        List<PlannedRun> planned = new ArrayList<>();
        faults.attempt(() -> runs(request, periods, dependencies.order()))
                .ifPresent(runs -> planned.addAll(planAll(root, workspace, store, runs, faults)));
        checkDestinations(planned, faults);
        checkTables(planned, faults);
        faults.throwIfAny();
        for (List<PlannedRun> together : Multimaps.asMap(Multimaps.index(
                        planned, run -> String.valueOf(run.request().period())))
                .values()) {
            for (PlannedRun reader : together) {
                together.stream()
                        .filter(writer -> !writer.equals(reader) && reader.readsDestinationOf(writer))
                        .forEach(writer -> dependencies.add(
                                reader.request().project(), writer.request().project()));
            }
        }
        return new Schedule(runs(request, periods, dependencies.order()), dependencies);
    }

    private static List<RunRequest> runs(RunRequest request, List<@Nullable String> periods, List<Project> projects) {
        List<RunRequest> runs = new ArrayList<>();
        for (String period : periods) {
            projects.forEach(project -> runs.add(request.forRun(project.id().value(), period)));
        }
        return runs;
    }

    private static List<PlannedRun> planAll(
            Path root, Workspace workspace, MetadataStore store, List<RunRequest> runs, Faults faults) {
        List<PlannedRun> planned = new ArrayList<>();
        List<Registry.Pending> pending = new ArrayList<>();
        Set<String> faulty = new HashSet<>();
        for (RunRequest run : runs) {
            // What a faulty project would register is unknown, and reading it would only add faults that follow from
            // that.
            boolean inDoubt = workspace.project(run.project()).references().stream()
                    .flatMap(reference ->
                            workspace.registrarOf(reference.datasetId().value()).stream())
                    .anyMatch(owner -> faulty.contains(owner.id().value()));
            try (LazySnapshot catalog = new LazySnapshot(store)) {
                Registry registry = new Registry(root, catalog, pending, run.isFullRefresh());
                Optional<PlannedRun> plan = inDoubt
                        ? Optional.empty()
                        : faults.attempt(() -> new PlannedRun(root, workspace, run, PlannedRun.Purpose.RUN, registry));
                plan.ifPresentOrElse(planned::add, () -> faulty.add(run.project()));
                plan.ifPresent(
                        sound -> sound.registrations().forEach(each -> pending.add(new Registry.Pending(each, null))));
            }
        }
        return planned;
    }

    private static void checkDestinations(List<PlannedRun> planned, Faults faults) {
        Map<String, RunRequest> writers = new HashMap<>();
        Set<Site> reported = new HashSet<>();
        for (PlannedRun run : planned) {
            for (Destination destination : run.destinations()) {
                RunRequest earlier = writers.putIfAbsent(destination.key(), run.request());
                if (earlier != null && reported.add(destination.site())) {
                    faults.add(
                            earlier.project().equals(run.request().project())
                                    ? destination
                                            .invalid("for both " + earlier.period() + " and "
                                                    + run.request().period())
                                            .withHint(
                                                    "In a run over a range, a destination needs a period token, as in out/close_{{period}}.csv.")
                                    : destination.invalid("which project \"" + earlier.project() + "\" writes too"));
                }
            }
        }
    }

    /** A table takes the periods of a range one after another, but a second project would replace the first one's rows. */
    private static void checkTables(List<PlannedRun> planned, Faults faults) {
        Map<TableDestination, String> writers = new LinkedHashMap<>();
        Set<RemoteTable> seen = new HashSet<>();
        for (PlannedRun run : planned) {
            String project = run.request().project();
            for (TableDestination table : run.tables()) {
                writers.forEach((earlier, writer) -> {
                    if (!writer.equals(project) && earlier.isSameAs(table)) {
                        faults.add(table.invalid("which project \"" + writer + "\" writes too"));
                    }
                });
                if (seen.add(table.table())) {
                    writers.put(table, project);
                }
            }
        }
    }

    static boolean isRange(@Nullable String period) {
        return period != null && period.contains(RANGE);
    }

    private static List<@Nullable String> periods(Workspace workspace, @Nullable String given) {
        if (given == null || !isRange(given)) {
            return Collections.singletonList(given);
        }
        int dots = given.indexOf(RANGE);
        return workspace.calendars().range(given.substring(0, dots), given.substring(dots + RANGE.length())).stream()
                .<@Nullable String>map(Period::identifier)
                .toList();
    }
}
