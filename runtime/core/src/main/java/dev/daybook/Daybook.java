package dev.daybook;

import static com.google.common.base.Preconditions.checkState;

import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.explain.Explanation;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.yaml.WorkspaceReader;
import dev.daybook.run.PlannedRun;
import dev.daybook.run.Run;
import dev.daybook.source.RealPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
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
    private volatile boolean closed;

    private Daybook(Path root) {
        this.root = root;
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
        return withDefinitions(
                workspace -> new Run(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN)).execute());
    }

    /** Every fault of every definition. It reads no rows. */
    public List<Fault> validate() {
        return withDefinitions(workspace -> {
            Faults faults = new Faults();
            faults.addAll(workspace.faults());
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
        faults.attempt(
                () -> new PlannedRun(root, workspace, RunRequest.of(project, period), PlannedRun.Purpose.VALIDATION));
    }

    /** The plan that the engine would run. */
    public Explanation explain(RunRequest request) {
        return withDefinitions(
                workspace -> Explanation.optimized(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN)));
    }

    /** The plan as lowered from the definitions, before any rule. */
    public Explanation explainLogical(RunRequest request) {
        return withDefinitions(
                workspace -> Explanation.logical(new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN)));
    }

    /** Runs the project without writing, and adds to its plan each operation's rows and time. */
    public Explanation analyze(RunRequest request) {
        return withDefinitions(workspace -> Explanation.analyzed(
                workspace.project(request.project()),
                new PlannedRun(root, workspace, request, PlannedRun.Purpose.RUN),
                new PlannedRun(root, workspace, request.withDryRun(true), PlannedRun.Purpose.ANALYSIS)));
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
