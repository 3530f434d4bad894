package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Aggregation;
import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.AppendColumn;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.type.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is left of a faulty operation without the parts that were read as stand-ins, and those that depend on them. */
final class Remainder {
    private Remainder() {}

    /** Null if nothing has a clear meaning. */
    static @Nullable Operation of(Operation operation) {
        if (operation instanceof Update update) {
            return update(update);
        } else if (operation instanceof Copy copy) {
            Update change = update(copy.change());
            return change == null ? null : new Copy(change);
        } else if (operation instanceof Allocate allocate) {
            return allocate(allocate);
        } else if (operation instanceof Summarize summarize) {
            return isClear(summarize.aggregation().groupBy())
                    ? new Summarize(
                            summarize.header(),
                            summarize.selector(),
                            aggregation(summarize.aggregation()),
                            summarize.keepDetails())
                    : new Delete(summarize.header(), summarize.selector());
        } else if (operation instanceof Assert check) {
            return isClear(check.groupBy())
                    ? new Assert(
                            check.header(),
                            check.selector(),
                            check.condition(),
                            names(check.groupBy()),
                            check.severity())
                    : new Delete(check.header(), check.selector());
        } else if (operation instanceof Append append) {
            return append(append);
        } else if (operation instanceof Output output) {
            return output(output);
        }
        return operation;
    }

    /** Any expression may use a join, so one that is unclear leaves nothing to check. */
    private static @Nullable Update update(Update update) {
        List<Text> aliases = update.joins().stream().map(Join::alias).toList();
        return update.joins().stream().allMatch(Remainder::isClear)
                        && names(aliases).size() == aliases.size()
                ? new Update(update.header(), update.selector(), update.joins(), assignments(update.assignments()))
                : null;
    }

    private static @Nullable Operation allocate(Allocate allocate) {
        if (!isClear(allocate.to()) || allocate.to().alias().value().equalsIgnoreCase(Allocation.PART)) {
            return null;
        }
        return isClear(allocate.weight()) && !allocate.amounts().isEmpty() && isClear(allocate.amounts())
                ? new Allocate(
                        allocate.header(),
                        allocate.selector(),
                        allocate.to(),
                        allocate.weight(),
                        names(allocate.amounts()),
                        assignments(allocate.assignments()))
                : new Update(allocate.header(), allocate.selector(), List.of(allocate.to()), List.of());
    }

    private static @Nullable Append append(Append append) {
        if (!isClear(append.source().datasetId())) {
            return null;
        }
        Aggregation aggregation = append.aggregation();
        if (aggregation != null && !isClear(aggregation.groupBy())) {
            return new Append(append.header(), append.source(), append.sourceSelector(), null, List.of());
        }
        List<AppendColumn> columns = append.columns();
        return new Append(
                append.header(),
                append.source(),
                append.sourceSelector(),
                aggregation == null ? null : aggregation(aggregation),
                columns == null
                        ? null
                        : columns.stream()
                                .filter(column -> column instanceof AppendColumn.Computed computed
                                        ? isClear(computed.assignment())
                                        : isClear(column.name()))
                                .toList());
    }

    private static Output output(Output output) {
        List<Text> columns = output.columns() == null ? List.of() : names(output.columns());
        return new Output(
                output.header(),
                output.selector(),
                columns.isEmpty() ? null : columns,
                output.includeDeleted(),
                output.orderBy().stream().filter(key -> isClear(key.column())).toList(),
                null,
                null,
                null,
                Map.of());
    }

    private static Aggregation aggregation(Aggregation aggregation) {
        return new Aggregation(names(aggregation.groupBy()), assignments(aggregation.aggregations()));
    }

    private static List<Assignment> assignments(List<Assignment> assignments) {
        return assignments.stream().filter(Remainder::isClear).toList();
    }

    private static List<Text> names(List<Text> names) {
        Set<String> seen = new HashSet<>();
        return names.stream()
                .filter(name -> isClear(name) && seen.add(Column.key(name.value())))
                .toList();
    }

    private static boolean isClear(Join join) {
        Aggregation aggregation = join.aggregation();
        return isClear(join.alias())
                && !join.alias().value().equalsIgnoreCase("run")
                && isClear(join.source().datasetId())
                && (aggregation == null
                        || (!aggregation.aggregations().isEmpty() && aggregation.equals(aggregation(aggregation))));
    }

    /** A bare NULL has nothing to check, and its type may be the part that could not be read. */
    private static boolean isClear(Assignment assignment) {
        return isClear(assignment.column())
                && isClear(assignment.expression())
                && !assignment.expression().value().equalsIgnoreCase("NULL");
    }

    private static boolean isClear(List<Text> names) {
        return names.stream().allMatch(Remainder::isClear);
    }

    private static boolean isClear(Text text) {
        return !text.value().isEmpty();
    }
}
