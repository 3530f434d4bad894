package dev.daybook.planner.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import dev.daybook.planner.function.RexPrinter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/** A node of a plan, described. The details are strings, numbers, or lists of strings. */
public record PlanNode(String type, Map<String, Object> details, List<PlanNode> inputs) {
    public static PlanNode of(RelNode node) {
        Map<String, Object> details = new LinkedHashMap<>();
        List<String> names = node.getInputs().isEmpty()
                ? List.of()
                : node.getInput(0).getRowType().getFieldNames();
        if (node instanceof Described described) {
            described.describe(details);
        } else if (node instanceof Filter filter) {
            details.put("condition", RexPrinter.print(filter.getCondition(), names));
        } else if (node instanceof org.apache.calcite.rel.core.Project project) {
            details.put(
                    "columns",
                    project.getNamedProjects().stream()
                            .map(each -> named(RexPrinter.print(each.left, names), each.right))
                            .toList());
        } else if (node instanceof Aggregate aggregate) {
            details.put(
                    "group by",
                    aggregate.getGroupSet().asList().stream().map(names::get).toList());
            details.put(
                    "compute",
                    aggregate.getAggCallList().stream()
                            .map(call -> describe(call, names))
                            .toList());
        } else if (node instanceof Sort sort) {
            details.put("by", describe(sort.getCollation().getFieldCollations(), names));
        } else if (node instanceof org.apache.calcite.rel.core.Values values) {
            details.put("rows", values.getTuples().size());
        }
        return new PlanNode(
                node.getRelTypeName(),
                details,
                node.getInputs().stream().map(PlanNode::of).toList());
    }

    private static String describe(AggregateCall call, List<String> names) {
        String arguments = call.getArgList().isEmpty()
                ? "*"
                : call.getArgList().stream().map(names::get).collect(joining(", "));
        return named(
                call.getAggregation().getName() + "(" + (call.isDistinct() ? "DISTINCT " : "") + arguments + ")",
                call.getName());
    }

    /** Sort keys on columns of the given names. */
    public static List<String> describe(List<RelFieldCollation> keys, List<String> names) {
        return keys.stream().map(key -> describe(key, names)).toList();
    }

    private static String describe(RelFieldCollation key, List<String> names) {
        return names.get(key.getFieldIndex())
                + (key.getDirection().isDescending() ? " DESC" : "")
                + (key.nullDirection == RelFieldCollation.NullDirection.FIRST ? " NULLS FIRST" : "");
    }

    private static String named(String value, @Nullable String name) {
        return name == null || value.equals(name) || value.equals("\"" + name + "\"") ? value : value + " AS " + name;
    }

    /** A line for the node, a line for each detail, and then the inputs, indented. */
    public void print(StringBuilder text, String indent) {
        text.append(indent).append(type).append('\n');
        details.forEach((name, value) -> {
            String shown = value instanceof List<?> items
                    ? items.isEmpty() ? "none" : Joiner.on(", ").join(items)
                    : value.toString();
            text.append(indent)
                    .append(inputs.isEmpty() ? "    " : "|   ")
                    .append(name)
                    .append(": ")
                    .append(shown)
                    .append('\n');
        });
        inputs.forEach(input -> input.print(text, indent + "  "));
    }

    /** Maps, lists, strings and numbers, ready to be written as JSON. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>(Map.of("type", type));
        details.forEach((name, value) -> map.put(name.replace(' ', '_'), value));
        map.put("inputs", inputs.stream().map(PlanNode::toMap).toList());
        return map;
    }
}
