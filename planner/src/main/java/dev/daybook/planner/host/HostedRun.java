package dev.daybook.planner.host;

import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.standard.StandardForm;
import dev.daybook.planner.standard.StandardQuery;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A run of a project, planned for another engine. Planning reads no rows. */
public final class HostedRun {
    private final Algebra algebra;
    private final Workspace workspace;
    private final Plan plan;
    private final List<DatasetRead> reads;

    /**
     * Validates and lowers a project, or throws a {@link DaybookException} with every fault found.
     *
     * @param period null if every dataset of the project is a snapshot
     */
    public HostedRun(
            Algebra algebra, Workspace workspace, String project, @Nullable String period, SourceCatalog catalog) {
        this(
                algebra,
                workspace,
                project,
                new RunContext(
                        period == null ? null : workspace.calendars().parse(period),
                        null,
                        LocalDateTime.now(ZoneOffset.UTC),
                        UUID.randomUUID().getMostSignificantBits()),
                catalog);
    }

    /** Also chooses the run's start time, its row ids, and the day on which bitemporal datasets are read. */
    public HostedRun(Algebra algebra, Workspace workspace, String project, RunContext context, SourceCatalog catalog) {
        this.algebra = algebra;
        this.workspace = workspace;
        ProjectLowering lowering =
                new ProjectLowering(algebra, workspace, workspace.project(project), catalog, context);
        Faults faults = new Faults();
        faults.addAll(workspace.faultsFor(project));
        Optional<Plan> lowered = faults.attempt(lowering::plan);
        faults.throwIfAny();
        plan = lowered.orElseThrow();
        reads = lowering.reads();
    }

    /** The plan as lowered, with Daybook's own nodes, in the algebra's cluster. */
    public Plan plan() {
        return plan;
    }

    /**
     * The plan as queries for an engine that knows none of Daybook's nodes.
     *
     * @param optimized {@link #plan}, or what the rules made of it
     * @param allowEmpty whether a period with no input is only a warning
     */
    public List<StandardQuery> standardForm(Plan optimized, boolean allowEmpty) {
        return StandardForm.of(algebra, workspace, reads, optimized, allowEmpty);
    }
}
