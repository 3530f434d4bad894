package dev.daybook.run;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.daybook.RunRequest;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunRecord;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.yaml.WorkspaceReader;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run to be lowered for the sake of explaining it: one that could be made now, or one that was recorded. */
public final class Replay {
    private final Planning planning;
    private final Project project;
    private final ProjectSources sources;
    private final @Nullable RecordedRun recorded;

    private Replay(Planning planning, String projectId, @Nullable RecordedRun recorded) {
        Faults faults = new Faults();
        this.project = planning.workspace().project(projectId);
        faults.addAll(planning.workspace().faultsFor(projectId));
        faults.throwIfAny();
        this.planning = planning;
        this.sources = new ProjectSources(planning, project, new Forecast(planning), planning.anyPeriod());
        this.recorded = recorded;
    }

    /** A run of today's definitions on today's data. */
    public static Replay of(Path root, Workspace workspace, Supplier<CatalogSnapshot> catalog, RunRequest request) {
        RunContext context = freshContext(period(workspace, request.period()), request.asOf());
        return new Replay(planning(root, workspace, catalog, context, false), request.project(), null);
    }

    /** A run of today's definitions in no particular period, of which only the shape matters. */
    public static Replay ofAnyPeriod(
            Path root, Workspace workspace, Supplier<CatalogSnapshot> catalog, String project) {
        RunContext context = freshContext(Calendars.ANY_PERIOD, null);
        return new Replay(planning(root, workspace, catalog, context, true), project, null);
    }

    /** Throws {@code SOURCE_CHANGED} unless the run's files are as it found them. Data sources are today's. */
    public static Replay ofRun(Path root, Workspace today, CatalogSnapshot catalog, RunRecord run) {
        RecordedRun recorded = new RecordedRun(root, catalog, run);
        recorded.checkFiles();
        Workspace workspace = WorkspaceReader.read(recorded.details().definitions(), today);
        RunContext context = new RunContext(
                period(workspace, run.period()),
                run.asOf(),
                LocalDateTime.ofInstant(run.startedAt(), ZoneOffset.UTC),
                run.rowIdPrefix());
        return new Replay(planning(root, workspace, () -> catalog, context, false), run.project(), recorded);
    }

    private static @Nullable Period period(Workspace workspace, @Nullable String identifier) {
        return identifier == null ? null : workspace.calendars().parse(identifier);
    }

    private static RunContext freshContext(@Nullable Period period, @Nullable LocalDate asOf) {
        return new RunContext(
                period,
                asOf,
                LocalDateTime.now(ZoneOffset.UTC),
                UUID.randomUUID().getMostSignificantBits());
    }

    private static Planning planning(
            Path root, Workspace workspace, Supplier<CatalogSnapshot> catalog, RunContext context, boolean anyPeriod) {
        Registry registry = new Registry(root, catalog, List.of(), false);
        return new Planning(root, workspace, registry, new Algebra(), context, anyPeriod, anyPeriod);
    }

    public Project project() {
        return project;
    }

    public Algebra algebra() {
        return planning.algebra();
    }

    /** A fresh one at each call. */
    public ProjectLowering lowering() {
        return recorded == null
                ? sources.lowering()
                : new ProjectLowering(
                        algebra(), planning.workspace(), project, recorded.seenThrough(sources), planning.context());
    }

    /** Throws {@code SOURCE_CHANGED} if a lowering of a recorded run found files that the run did not. */
    public void checkReads(List<DatasetRead> reads) {
        if (recorded != null) {
            recorded.checkNoNewFiles(reads.stream().map(sources::input).toList());
        }
    }

    /** Where each output writes, by its number. Only a recorded run's have rows and versions. */
    public Map<Integer, RunDetails.Written> outputs() {
        if (recorded != null) {
            return Maps.uniqueIndex(recorded.details().outputs(), RunDetails.Written::operation);
        }
        // A destination that a run would refuse is no obstacle to a replay, which writes nothing.
        Faults ignored = new Faults();
        Map<Integer, Destination> files =
                Destination.of(project, planning.root(), planning.context().period(), sources.declared(), ignored);
        Map<Integer, RunDetails.Written> outputs = new HashMap<>();
        for (Output output : Iterables.filter(project.operations(), Output.class)) {
            int number = output.header().number();
            Destination file = files.get(number);
            String destination = file == null ? Objects.toString(output.destination(), null) : file.name();
            outputs.put(
                    number,
                    new RunDetails.Written(
                            number, destination, null, Objects.toString(output.registerAs(), null), null));
        }
        return Map.copyOf(outputs);
    }
}
