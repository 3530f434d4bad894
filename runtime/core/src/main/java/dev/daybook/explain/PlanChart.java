package dev.daybook.explain;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import dev.daybook.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A plan as a flowchart: a frame for each tree, and arrows in the direction in which rows move. */
final class PlanChart {
    private final Flowchart chart = new Flowchart("TB");
    private final Map<Object, String> targets = new HashMap<>();

    static String of(List<Explanation.Part> trees) {
        PlanChart plan = new PlanChart();
        trees.forEach(tree -> plan.chart.frame(tree.operations(), () -> plan.add(tree)));
        return plan.chart.toString();
    }

    private void add(Explanation.Part tree) {
        String root = add(tree.root());
        String target = chart.box(List.of(tree.target()));
        chart.arrow(root, target, true, "");
        targets.putIfAbsent(tree.target(), target);
    }

    private String add(PlanNode node) {
        List<String> inputs = new ArrayList<>();
        node.inputs().forEach(input -> inputs.add(add(input)));
        Optional.ofNullable(targets.get(node.details().get("rows"))).ifPresent(inputs::add);
        List<String> lines = new ArrayList<>(List.of(node.type()));
        node.details().forEach((name, value) -> {
            Object shown = value instanceof List<?> items ? Joiner.on(", ").join(items) : value;
            lines.add(Ascii.truncate(name + ": " + shown, 120, "..."));
        });
        String id = chart.box(lines);
        inputs.forEach(input -> chart.arrow(input, id, true, ""));
        return id;
    }
}
