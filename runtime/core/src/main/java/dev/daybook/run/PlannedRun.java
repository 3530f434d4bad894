package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.RunRequest;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.RegisteredColumn;
import dev.daybook.catalog.Registration;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunRecord;
import dev.daybook.catalog.Slice;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.standard.StandardForm;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import dev.daybook.rules.Optimizer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** A run that has passed validation. Planning reads no rows and writes nothing. */
public final class PlannedRun {

    private final UUID id = UUID.randomUUID();
    private final RunRequest request;
    private final Algebra algebra = new Algebra();
    private final Plan logical;
    private final Map<Integer, Destination> destinations;
    private final Map<Integer, TableDestination> tables;
    private final Map<Integer, Registration> registrations = new LinkedHashMap<>();
    private final Planning planning;
    private final Project project;
    private final ProjectSources sources;
    private final List<DatasetRead> reads;

    /** What a plan is made for. */
    public enum Purpose {
        RUN,
        /** Each operation is a tree of its own, and the rows that it affects are counted. */
        ANALYSIS,
        /** Finding the faults that a run of any period would have. */
        VALIDATION
    }

    /**
     * Throws a {@link DaybookException} with every fault found.
     *
     * @param catalog asked only if the project reads or makes a registered dataset; the caller keeps it open while the plan runs
     */
    public PlannedRun(
            Path root, Workspace workspace, RunRequest request, Purpose purpose, Supplier<CatalogSnapshot> catalog) {
        this(root, workspace, request, purpose, new Registry(root, catalog, List.of(), request.isFullRefresh()));
    }

    PlannedRun(Path root, Workspace workspace, RunRequest request, Purpose purpose, Registry registry) {
        this.request = request;
        project = workspace.project(request.project());
        Faults faults = new Faults();
        faults.addAll(workspace.faultsFor(request.project()));
        String given = request.period();
        Optional<Period> named = given == null
                ? Optional.empty()
                : faults.attempt(() -> workspace.calendars().parse(given));
        boolean anyPeriod = named.isEmpty() && (given != null || purpose == Purpose.VALIDATION);
        Period period = anyPeriod ? Calendars.ANY_PERIOD : named.orElse(null);

        RunContext context =
                new RunContext(period, request.asOf(), LocalDateTime.now(ZoneOffset.UTC), id.getMostSignificantBits());
        planning = new Planning(root, workspace, registry, algebra, context, anyPeriod);
        sources = new ProjectSources(planning, project, new Forecast(planning), purpose == Purpose.VALIDATION);
        ProjectLowering lowering = sources.lowering();
        Optional<Plan> plan = faults.attempt(purpose == Purpose.ANALYSIS ? lowering::instrumentedPlan : lowering::plan);
        reads = lowering.reads();
        destinations = Destination.of(project, root, period, sources.declared(), faults);
        tables = TableDestination.of(project, planning, sources.declared(), faults);
        for (Tree tree : plan.map(Plan::trees).orElse(List.of())) {
            if (tree.target() instanceof Tree.Written written) {
                table(written.output()).ifPresent(table -> table.check(Algebra.columns(tree.root()), faults));
            }
            if (tree.target() instanceof Tree.Written written
                    && written.output().registerAs() != null) {
                planRegistration(written.output(), Algebra.columns(tree.root()), faults);
            }
        }
        faults.throwIfAny();
        logical = plan.orElseThrow();
        if (request.runsOnSpark()) {
            SqlExport.check(this, SqlTarget.spark());
        }
    }

    private void planRegistration(Output output, List<Column> columns, Faults faults) {
        Map<String, String> descriptions = new HashMap<>();
        reads.forEach(read -> sources.descriptions(read.dataset()).forEach(descriptions::putIfAbsent));
        List<RegisteredColumn> described = columns.stream()
                .map(column -> new RegisteredColumn(
                        column.name(), column.type(), descriptions.getOrDefault(Column.key(column.name()), "")))
                .toList();
        Text name = requireNonNull(output.registerAs());
        int operation = output.header().number();
        Registration registration = new Registration(
                name.value(),
                project.id().value(),
                new Slice(id(), operation, planning.context().period(), described, 0, output.includeDeleted()));
        registrations.put(operation, registration);
        try {
            planning.registry().check(registration, planning.anyPeriod());
        } catch (DaybookException e) {
            // A catalog that is out of order costs the registration, but not a destination.
            if (e.code() != ErrorCode.CATALOG_FAILED || output.destination() == null) {
                faults.addAll(output.header().site(name).adopt(e).faults());
            }
        }
    }

    /** The plan as queries that hold only Calcite's own relational operators. */
    public List<StandardQuery> standardForm() {
        return StandardForm.of(
                algebra,
                planning.workspace(),
                reads,
                new Optimizer(algebra).optimizeForExport(logical),
                request.allowsEmpty());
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

    /** The plan as another engine runs it. */
    Plan portable() {
        return request.optimized() ? new Optimizer(algebra).optimizeForExport(logical) : logical;
    }

    Algebra algebra() {
        return algebra;
    }

    Path root() {
        return planning.root();
    }

    /** The path or table that an output writes, with its tokens filled in; or else the dataset that it registers. */
    public String destinationName(Output output) {
        return target(output).orElseGet(() -> "dataset " + output.registerAs());
    }

    private Optional<String> target(Output output) {
        return destination(output)
                .map(Destination::name)
                .or(() -> table(output).map(each -> each.table().name()));
    }

    Optional<TableDestination> table(Output output) {
        return Optional.ofNullable(tables.get(output.header().number()));
    }

    Collection<TableDestination> tables() {
        return tables.values();
    }

    Optional<Destination> destination(Output output) {
        return Optional.ofNullable(destinations.get(output.header().number()));
    }

    Collection<Destination> destinations() {
        return destinations.values();
    }

    boolean readsDestinationOf(PlannedRun writer) {
        return writer.tables().stream()
                        .anyMatch(each ->
                                sources.declared().readerOf(each.table()).isPresent())
                || writer.destinations().stream()
                        .anyMatch(each -> sources.declared()
                                .readerOf(each.firstFile(planning.root()))
                                .isPresent());
    }

    /** What an output will register, with no rows counted yet. */
    Optional<Registration> registration(Output output) {
        return Optional.ofNullable(registrations.get(output.header().number()));
    }

    Collection<Registration> registrations() {
        return registrations.values();
    }

    RunRecord record() {
        RunContext context = planning.context();
        return new RunRecord(
                id(),
                project.id().value(),
                request.period(),
                context.asOf(),
                context.startedAt().toInstant(ZoneOffset.UTC),
                context.rowIdPrefix(),
                RunRecord.Status.RUNNING,
                null,
                null);
    }

    RunDetails details() {
        List<RunDetails.Written> outputs = new ArrayList<>();
        for (Operation operation : project.operations()) {
            if (operation instanceof Output output) {
                outputs.add(new RunDetails.Written(
                        output.header().number(),
                        target(output).orElse(null),
                        null,
                        registration(output).map(Registration::name).orElse(null),
                        null));
            }
        }
        return new RunDetails(
                planning.workspace().documentsOf(project),
                reads.stream().map(sources::input).toList(),
                outputs);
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
