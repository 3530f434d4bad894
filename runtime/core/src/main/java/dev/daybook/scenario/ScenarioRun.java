package dev.daybook.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Progress;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Scenario;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import dev.daybook.rules.Optimizer;
import dev.daybook.run.EmptyInputs;
import dev.daybook.run.Previews;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Runs a scenario's project in memory, and compares. */
public final class ScenarioRun {
    private final Scenario scenario;
    private final Workspace workspace;
    private final Previews previews;
    private final Map<Output, List<Column>> columns = new HashMap<>();
    private final Map<Output, Batch> written = new HashMap<>();

    private ScenarioRun(Scenario scenario, Workspace workspace, Previews previews) {
        this.scenario = scenario;
        this.workspace = workspace;
        this.previews = previews;
    }

    /** Those of one project, or with null all. Having none is a fault, so that a test cannot pass by being lost. */
    public static List<ScenarioResult> all(Workspace workspace, @Nullable String project, Previews previews) {
        List<Scenario> chosen = workspace.scenarios().stream()
                .filter(scenario ->
                        project == null || scenario.project().value().equals(project))
                .toList();
        if (chosen.isEmpty()) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            "there is no scenario" + (project == null ? "" : " for project \"" + project + "\""))
                    .toException();
        }
        return chosen.stream()
                .map(scenario -> of(scenario, workspace, previews))
                .toList();
    }

    private static ScenarioResult of(Scenario scenario, Workspace workspace, Previews previews) {
        Stopwatch time = Stopwatch.createStarted();
        List<String> problems;
        try {
            problems = new ScenarioRun(scenario, workspace, previews).problems();
        } catch (DaybookException e) {
            problems = e.faults().stream().map(Fault::toString).toList();
        }
        return new ScenarioResult(
                scenario.name().value(),
                scenario.project().value(),
                scenario.name().location(),
                problems,
                time.elapsed());
    }

    private List<String> problems() {
        Project project = workspace.project(scenario.project().value());
        checkGiven(project);
        Optional<DaybookException> failure = run(project);
        List<String> problems = new ArrayList<>();
        ErrorCode wanted = scenario.error();
        if (failure.isEmpty() && wanted != null) {
            problems.add("expected " + wanted + ", but the run succeeded");
        } else if (failure.isPresent() && failure.get().code() != wanted) {
            return List.of((wanted == null ? "the run failed" : "expected " + wanted) + ":\n"
                    + failure.get().getMessage());
        }
        failure.map(Throwable::getMessage)
                .ifPresent(message -> scenario.mentions().stream()
                        .filter(text -> !message.contains(text.value()))
                        .forEach(text -> problems.add("the error does not mention \"" + text + "\":\n" + message)));
        scenario.expected()
                .forEach(
                        expected -> compare(expected, output(expected, project)).ifPresent(problems::add));
        return problems;
    }

    /** A scenario must not come to depend on real data unawares. */
    private void checkGiven(Project project) {
        Set<String> read = new TreeSet<>(Lists.transform(
                project.references(), reference -> reference.datasetId().value()));
        Faults faults = new Faults();
        scenario.given().forEach((id, given) -> {
            if (!read.contains(id)) {
                faults.add(scenario.site("given", id, given.location())
                        .fault(ErrorCode.DATASET_NOT_FOUND, "gives \"" + id + "\", which the project does not read")
                        .withHint(Suggestions.hint(id, read)));
            }
        });
        Set<String> lacking = Sets.difference(read, scenario.given().keySet());
        if (!lacking.isEmpty()) {
            faults.add(
                    scenario.site(
                                    "project",
                                    project.id().value(),
                                    scenario.project().location())
                            .fault(ErrorCode.INVALID_DEFINITION, "does not give " + String.join(", ", lacking))
                            .withHint(
                                    "Under \"given\", list each one's rows, or write [] for none, or \"actual\" for its real ones."));
        }
        faults.throwIfAny();
    }

    /** The project's failure, if it has one. */
    private Optional<DaybookException> run(Project project) {
        Algebra algebra = new Algebra();
        Text named = scenario.period();
        Period period = named == null ? null : workspace.calendars().parse(named.value());
        RunContext context = new RunContext(period, asOf(), LocalDateTime.now(ZoneOffset.UTC), 0);
        Faults own = new Faults();
        GivenSources sources = new GivenSources(
                scenario, previews.sources(project, algebra, context), workspace, period, algebra.expressions(), own);
        try {
            Faults defined = new Faults();
            defined.addAll(workspace.faultsFor(project.id().value()));
            defined.throwIfAny();
            execute(new ProjectLowering(algebra, workspace, project, sources, context).plan(), algebra);
            return Optional.empty();
        } catch (DaybookException e) {
            own.throwIfAny();
            return Optional.of(e);
        }
    }

    private @Nullable LocalDate asOf() {
        Text day = scenario.asOf();
        try {
            return day == null
                    ? null
                    : (LocalDate) Conversions.lossless(day.value(), ColumnType.STRING, ColumnType.DATE);
        } catch (ValueException e) {
            throw scenario.site(requireNonNull(day).key(), day.value(), day.location())
                    .fault(ErrorCode.INVALID_DEFINITION, e.getMessage())
                    .toException();
        }
    }

    private void execute(Plan logical, Algebra algebra) {
        Plan plan = ColumnarPlans.convert(new Optimizer(algebra).optimize(logical), algebra.expressions());
        EmptyInputs.check(plan.expectations(), false, algebra.expressions());
        Map<Output, RowStore> stores = new HashMap<>();
        Dataflow flow = ColumnarPlans.dataflow(plan, (tree, wiring) -> {
            Output output = ((Tree.Written) tree.target()).output();
            columns.put(output, Algebra.columns(tree.root()));
            return stores.computeIfAbsent(output, first -> new RowStore(Algebra.columns(tree.root())));
        });
        Execution.Outcome outcome = Execution.run(flow, 1, Progress.IGNORED);
        for (Tree tree : plan.trees().subList(0, outcome.completeTrees())) {
            if (tree.target() instanceof Tree.Written target) {
                written.put(
                        target.output(),
                        requireNonNull(stores.get(target.output())).drain());
            }
        }
        DaybookException failure = outcome.failure();
        if (failure != null) {
            throw failure;
        }
    }

    private Output output(Scenario.Expected expected, Project project) {
        Map<String, Output> outputs = new LinkedHashMap<>();
        Output last = null;
        for (Output output : Iterables.filter(project.operations(), Output.class)) {
            Stream.of(output.header().number(), output.header().name(), output.registerAs())
                    .filter(Objects::nonNull)
                    .forEach(name -> outputs.putIfAbsent(name.toString(), output));
            last = output;
        }
        String name = Objects.toString(expected.output(), "");
        Output found = name.isEmpty() ? last : outputs.get(name);
        if (found == null) {
            throw scenario.site("output", name, expected.location())
                    .fault(ErrorCode.INVALID_DEFINITION, "expects an output that the project does not have")
                    .withHint(Suggestions.hint(name, outputs.keySet()))
                    .toException();
        }
        return found;
    }

    private Optional<String> compare(Scenario.Expected expected, Output output) {
        String subject = output.header().site().subject();
        Batch batch = written.get(output);
        if (batch == null) {
            return Optional.of(subject + " wrote nothing, because the run failed before it");
        }
        List<Column> all = requireNonNull(columns.get(output));
        List<Integer> named = Cells.named(expected.rows()).stream()
                .map(cell -> Cells.position(scenario, cell, all, subject))
                .toList();
        List<Integer> compared = expected.rows().isEmpty() ? ImmutableIntList.identity(all.size()) : named;
        List<List<String>> wanted = expected.rows().stream()
                .map(row -> Cells.values(scenario, row, all, subject))
                .map(values -> compared.stream()
                        .map(column -> shown(values.get(column)))
                        .toList())
                .toList();
        List<List<String>> actual = IntStream.range(0, batch.size())
                .mapToObj(row -> compared.stream()
                        .map(column -> shown(
                                Boxing.get(batch.column(column), all.get(column).type(), row)))
                        .toList())
                .toList();
        return RowDifference.between(
                        compared.stream().map(column -> all.get(column).name()).toList(),
                        wanted,
                        actual,
                        expected.ordered())
                .map(difference -> subject + " has " + difference);
    }

    /** Text is quoted and never cut short, so that no two values look alike. */
    private static String shown(@Nullable Object value) {
        return value == null ? "NULL" : value instanceof String text ? "'" + text + "'" : Values.format(value);
    }
}
