package dev.daybook.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.daybook.explain.Flowchart;
import dev.daybook.explain.Step;
import dev.daybook.planner.lineage.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What lies behind some columns of a registered dataset, according to today's definitions.
 *
 * @param column null if all were asked for
 * @param entries for those columns first, and then for the columns of other registered datasets that they depend on
 */
public record Lineage(String dataset, @Nullable String column, List<Entry> entries) {
    /**
     * What one project puts into one column.
     *
     * @param column null for what decides which rows the dataset has
     * @param formulas the assignments whose results flow into it, in order
     */
    public record Entry(
            String dataset, @Nullable String column, String project, List<Formula> formulas, List<Source> sources) {}

    /** How an operation computes a working column. */
    public record Formula(Step operation, String column, String expression) {}

    /**
     * A column that the project reads.
     *
     * @param operations those that read it or compute with it on the way, in order
     */
    public record Source(String dataset, String column, boolean registered, Role role, List<Step> operations) {
        boolean isDescribedBy(Entry entry) {
            return dataset.equals(entry.dataset()) && column.equalsIgnoreCase(entry.column());
        }

        /** Those of the operations, as in {@code 2, 6}. */
        public String numbers() {
            return operations.stream()
                    .map(step -> String.valueOf(step.number()))
                    .collect(joining(", "));
        }

        /** As in {@code operations 2, 6}; {@code input} if it comes straight from there. */
        public String route() {
            return operations.isEmpty() ? "input" : (operations.size() == 1 ? "operation " : "operations ") + numbers();
        }
    }

    /** The entries of the columns that were asked for, and of those whose values flow into them. */
    public Set<Entry> flowing() {
        return flowingInto(entries.stream()
                .filter(entry ->
                        entry.dataset().equals(dataset) && (column == null || column.equalsIgnoreCase(entry.column())))
                .toList());
    }

    /** The columns of declared datasets whose values flow into an entry, through any number of projects. */
    public Set<String> roots(Entry entry) {
        return flowingInto(List.of(entry)).stream()
                .flatMap(Lineage::values)
                .filter(source -> !source.registered())
                .map(source -> source.dataset() + "." + source.column())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<Entry> flowingInto(List<Entry> targets) {
        SuccessorsFunction<Entry> upstream = each -> entries.stream()
                .filter(other -> values(each).anyMatch(source -> source.isDescribedBy(other)))
                .toList();
        return ImmutableSet.copyOf(Traverser.forGraph(upstream).breadthFirst(targets));
    }

    private static Stream<Source> values(Entry entry) {
        return entry.sources().stream().filter(source -> source.role() == Role.VALUE);
    }

    /** A frame for each dataset, solid arrows for values that flow, and dotted ones for the other roles. */
    public String toMermaid() {
        SetMultimap<String, Optional<String>> columns = LinkedHashMultimap.create();
        for (Entry entry : entries) {
            columns.put(entry.dataset(), Optional.ofNullable(entry.column()));
            entry.sources().forEach(source -> columns.put(source.dataset(), Optional.of(source.column())));
        }
        Flowchart chart = new Flowchart("LR");
        Table<String, Optional<String>, String> boxes = HashBasedTable.create();
        columns.asMap()
                .forEach((owner, names) -> chart.frame(
                        owner,
                        () -> names.forEach(
                                name -> boxes.put(owner, name, chart.box(List.of(name.orElse("(which rows)")))))));
        for (Entry entry : entries) {
            for (Source source : entry.sources()) {
                boolean flows = source.role() == Role.VALUE;
                chart.arrow(
                        requireNonNull(boxes.get(source.dataset(), Optional.of(source.column()))),
                        requireNonNull(boxes.get(entry.dataset(), Optional.ofNullable(entry.column()))),
                        flows,
                        (flows ? "" : source.role() + " in ") + entry.project() + ", " + source.route());
            }
        }
        return chart.toString();
    }
}
