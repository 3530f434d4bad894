package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.RunRequest;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.rules.Optimizer;
import dev.daybook.source.FileCatalog;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A run that has passed validation. Planning reads no rows and writes nothing. */
public final class PlannedRun {

    private final UUID id = UUID.randomUUID();
    private final RunRequest request;
    private final Algebra algebra = new Algebra();
    private final Plan logical;
    private final Map<Integer, Destination> destinations;

    /** What a plan is made for. */
    public enum Purpose {
        RUN,
        /** Each operation is a tree of its own, and the rows that it affects are counted. */
        ANALYSIS,
        /** Finding the faults that a run of any period would have. */
        VALIDATION
    }

    /** Throws a {@link DaybookException} with every fault found. */
    public PlannedRun(Path root, Workspace workspace, RunRequest request, Purpose purpose) {
        this.request = request;
        Project project = workspace.project(request.project());
        Faults faults = new Faults();
        faults.addAll(workspace.faultsFor(request.project()));
        String given = request.period();
        Optional<Period> named = given == null
                ? Optional.empty()
                : faults.attempt(() -> workspace.calendars().parse(given));
        boolean anyPeriod = named.isEmpty() && (given != null || purpose == Purpose.VALIDATION);
        Period period = anyPeriod ? Calendars.ANY_PERIOD : named.orElse(null);
        FileCatalog sources = new FileCatalog(root, workspace, project, algebra.expressions(), anyPeriod);
        RunContext context =
                new RunContext(period, request.asOf(), LocalDateTime.now(ZoneOffset.UTC), id.getMostSignificantBits());
        ProjectLowering lowering = new ProjectLowering(algebra, workspace, project, sources, context);
        Optional<Plan> plan = faults.attempt(purpose == Purpose.ANALYSIS ? lowering::instrumentedPlan : lowering::plan);
        destinations = Destination.of(project, root, period, sources, faults);
        faults.throwIfAny();
        logical = plan.orElseThrow();
    }

    /** The plan as lowered, before any rule. */
    public Plan logical() {
        return logical;
    }

    /** The plan as the engine runs it. */
    public Plan columnar() {
        return ColumnarPlans.convert(
                request.optimized() ? new Optimizer(algebra).optimize(logical) : logical, algebra.expressions());
    }

    /** The path that an output writes, as the user wrote it but with its tokens filled in. */
    public String destinationName(Output output) {
        return destination(output).name();
    }

    Destination destination(Output output) {
        return requireNonNull(destinations.get(output.header().number()));
    }

    String id() {
        return id.toString();
    }

    RunRequest request() {
        return request;
    }

    Expressions expressions() {
        return algebra.expressions();
    }
}
