package dev.daybook.explain;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.PlanNode;
import dev.daybook.planner.plan.Tree;
import dev.daybook.run.PlannedRun;
import dev.daybook.run.Run;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A run's plan.
 *
 * @param trees in the order in which they run
 * @param operations empty unless the run was analyzed
 */
public record Explanation(List<Part> trees, List<Measured> operations) {
    /**
     * One tree of the plan.
     *
     * @param operations the ones that it computes
     * @param target a destination, or the {@code #number} by which later trees read its rows
     */
    public record Part(String operations, String target, PlanNode root) {}

    /**
     * What an operation did. Loading the input is operation 0.
     *
     * @param rows those that it loaded, added, changed, deleted or wrote, or for which it did not hold
     * @param time summed over all threads
     */
    public record Measured(int operation, String name, long rows, Duration time) {}

    public static Explanation logical(PlannedRun run) {
        return new Explanation(parts(run.logical(), run::destinationName), List.of());
    }

    public static Explanation optimized(PlannedRun run) {
        return new Explanation(parts(run.columnar(), run::destinationName), List.of());
    }

    /** The plan of {@code run}, with the figures of {@code instrumented}, which keeps its operations apart. */
    public static Explanation analyzed(Project project, PlannedRun run, PlannedRun instrumented) {
        Run execution = new Run(instrumented);
        int count = project.operations().size() + 1;
        long[] rows = new long[count];
        execution.execute().outputs().forEach(output -> rows[output.operation()] = output.rows());
        long[] nanos = new long[count];
        List<Tree> trees = execution.plan().trees();
        for (int index = 0; index < trees.size(); index++) {
            Tree tree = trees.get(index);
            if (tree.target() instanceof Tree.Checked) {
                rows[tree.span().last()] = execution.offenders(index);
            }
            if (tree.target() instanceof Tree.Counted) {
                rows[tree.span().last()] = execution.count(tree);
            } else {
                nanos[tree.span().last()] += execution.times().get(index).toNanos();
            }
        }
        List<Measured> operations = IntStream.range(0, count)
                .mapToObj(number ->
                        new Measured(number, name(project, number), rows[number], Duration.ofNanos(nanos[number])))
                .toList();
        return new Explanation(parts(run.columnar(), run::destinationName), operations);
    }

    private static String name(Project project, int number) {
        if (number == 0) {
            return "input " + project.input().datasetId();
        }
        Header header = project.operations().get(number - 1).header();
        return header.name() == null ? header.type() : header.type() + " (" + header.name() + ")";
    }

    /** The plan of a query, which writes nothing. */
    public static Explanation ofQuery(Plan columnar) {
        return new Explanation(parts(columnar, output -> ""), List.of());
    }

    private static List<Part> parts(Plan plan, Function<Output, String> destinations) {
        return plan.trees().stream()
                .map(tree -> tree.target() instanceof Tree.Returned
                        ? new Part("query", "result", PlanNode.of(tree.root()))
                        : new Part(
                                tree.span().toString(),
                                tree.target() instanceof Tree.Written written
                                        ? destinations.apply(written.output())
                                        : tree.target() instanceof Tree.Shared shared ? "#" + shared.id() : "failures",
                                PlanNode.of(tree.root())))
                .toList();
    }

    /** A Mermaid flowchart of the trees. */
    public String toMermaid() {
        return PlanChart.of(trees);
    }

    public String toText() {
        StringBuilder text = new StringBuilder();
        for (Part tree : trees) {
            text.append(text.isEmpty() ? "" : "\n")
                    .append(tree.target())
                    .append(" <- ")
                    .append(tree.operations())
                    .append('\n');
            tree.root().print(text, "  ");
        }
        if (!operations.isEmpty()) {
            text.append(String.format(Locale.ROOT, "\n%4s %14s %10s  %s\n", "", "rows", "ms", "operation"));
            operations.forEach(each -> text.append(String.format(
                    Locale.ROOT,
                    "%4d %,14d %,10.1f  %s\n",
                    each.operation(),
                    each.rows(),
                    millis(each.time()),
                    each.name())));
        }
        return text.toString();
    }

    /** Maps, lists, strings and numbers, ready to be written as JSON. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(
                "trees",
                trees.stream()
                        .map(tree -> ImmutableMap.of(
                                "target",
                                tree.target(),
                                "operations",
                                tree.operations(),
                                "root",
                                tree.root().toMap()))
                        .toList());
        if (!operations.isEmpty()) {
            map.put(
                    "operations",
                    operations.stream()
                            .map(each -> ImmutableMap.of(
                                    "operation",
                                    each.operation(),
                                    "name",
                                    each.name(),
                                    "rows",
                                    each.rows(),
                                    "milliseconds",
                                    millis(each.time())))
                            .toList());
        }
        return map;
    }

    private static double millis(Duration time) {
        return time.toNanos() / 1e6;
    }
}
