package dev.daybook.lineage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.explain.Step;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.lineage.Derivation;
import dev.daybook.planner.lineage.PlanOrigins;
import dev.daybook.planner.plan.Plan;
import dev.daybook.run.Replay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The lineage of a workspace's registered datasets. Each project is lowered once, when it is first needed. */
public final class Lineages {
    private final Path root;
    private final Workspace workspace;
    private final Supplier<CatalogSnapshot> catalog;
    private final Map<String, List<Lineage.Entry>> byDataset = new HashMap<>();

    public Lineages(Path root, Workspace workspace, Supplier<CatalogSnapshot> catalog) {
        this.root = root;
        this.workspace = workspace;
        this.catalog = catalog;
    }

    /** The entries of every dataset that a project registers. */
    public List<Lineage.Entry> all() {
        return names().stream().flatMap(name -> entries(name).stream()).toList();
    }

    /** Of {@code DATASET} or {@code DATASET.COLUMN}. */
    public Lineage of(String name) {
        String dataset = names().stream()
                .filter(each -> name.equals(each) || name.startsWith(each + "."))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> unknown(name));
        String column = name.equals(dataset) ? null : name.substring(dataset.length() + 1);
        List<Lineage.Entry> asked = column == null ? entries(dataset) : entries(dataset, column);
        if (column != null && asked.stream().allMatch(entry -> entry.column() == null)) {
            List<String> columns = entries(dataset).stream()
                    .flatMap(entry -> Stream.ofNullable(entry.column()))
                    .toList();
            throw Fault.of(ErrorCode.COLUMN_NOT_FOUND, "dataset \"" + dataset + "\" has no column \"" + column + "\"")
                    .withHint(Suggestions.hint(column, columns))
                    .toException();
        }
        SuccessorsFunction<Lineage.Entry> upstream = entry -> entry.sources().stream()
                .flatMap(source -> entries(source.dataset(), source.column()).stream())
                .toList();
        return new Lineage(
                dataset,
                column,
                ImmutableList.copyOf(Traverser.forGraph(upstream).breadthFirst(asked)));
    }

    private Set<String> names() {
        Set<String> names = new TreeSet<>();
        workspace
                .projects()
                .forEach(project -> names.addAll(project.registrations().keySet()));
        return names;
    }

    private DaybookException unknown(String name) {
        // A file that cannot be read may be where the project is.
        List<Fault> faults = new ArrayList<>(workspace.faults());
        faults.add(Fault.of(ErrorCode.DATASET_NOT_FOUND, "no project registers a dataset \"" + name + "\"")
                .withHint(Suggestions.hint(name, names())));
        return new DaybookException(faults);
    }

    /** A column's entry, if it has one, and that of the dataset's rows. */
    private List<Lineage.Entry> entries(String dataset, String column) {
        return entries(dataset).stream()
                .filter(entry -> entry.column() == null || column.equalsIgnoreCase(entry.column()))
                .toList();
    }

    /** None unless a project registers the dataset. */
    private List<Lineage.Entry> entries(String dataset) {
        if (!byDataset.containsKey(dataset)) {
            workspace.registrarOf(dataset).ifPresent(this::lower);
        }
        return byDataset.getOrDefault(dataset, List.of());
    }

    private void lower(Project project) {
        Plan plan = Replay.ofAnyPeriod(root, workspace, catalog, project.id().value())
                .lowering()
                .instrumentedPlan();
        for (PlanOrigins.Written written : PlanOrigins.of(project, plan)) {
            Text name = written.output().registerAs();
            if (name != null) {
                Derivation rows = written.origins().rows();
                List<Lineage.Entry> entries = new ArrayList<>();
                for (Derivation column : written.origins().columns()) {
                    // What decides the rows bears on every column, and is said once.
                    SetMultimap<Derivation.Origin, Integer> own = Multimaps.filterKeys(
                            column.origins(),
                            origin -> !rows.origins()
                                    .get(origin)
                                    .containsAll(column.origins().get(origin)));
                    entries.add(new Lineage.Entry(
                            name.value(),
                            written.names().get(entries.size()),
                            project.id().value(),
                            formulas(project, column),
                            sources(project, own)));
                }
                entries.add(new Lineage.Entry(
                        name.value(), null, project.id().value(), List.of(), sources(project, rows.origins())));
                byDataset.put(name.value(), entries);
            }
        }
    }

    private static List<Lineage.Formula> formulas(Project project, Derivation column) {
        return column.formulas().stream()
                .sorted(Comparator.comparingInt(Derivation.Formula::operation))
                .map(each -> new Lineage.Formula(Step.of(project, each.operation()), each.column(), each.text()))
                .toList();
    }

    private List<Lineage.Source> sources(Project project, SetMultimap<Derivation.Origin, Integer> origins) {
        return origins.keySet().stream()
                .sorted(Comparator.comparing(Derivation.Origin::role)
                        .thenComparing(Derivation.Origin::dataset)
                        .thenComparing(Derivation.Origin::column))
                .map(origin -> new Lineage.Source(
                        origin.dataset(),
                        origin.column(),
                        !workspace.declares(origin.dataset()),
                        origin.role(),
                        origins.get(origin).stream()
                                .filter(number -> number > 0)
                                .sorted()
                                .map(number -> Step.of(project, number))
                                .toList()))
                .toList();
    }
}
