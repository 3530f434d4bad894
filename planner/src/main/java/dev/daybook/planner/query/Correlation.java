package dev.daybook.planner.query;

import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Finds where a subquery uses the placeholders for the columns of the query around it. */
record Correlation(Set<RexNode> placeholders) {
    boolean occursIn(RexNode node) {
        return node instanceof RexDynamicParam ? placeholders.contains(node) : occursInAny(Terms.operands(node));
    }

    boolean occursInAny(List<RexNode> nodes) {
        return nodes.stream().anyMatch(this::occursIn);
    }

    boolean occursIn(RelNode node) {
        return !placeholders.isEmpty()
                && (occursInAny(expressionsOf(node))
                        || node.getInputs().stream().anyMatch(this::occursIn));
    }

    private static List<RexNode> expressionsOf(RelNode node) {
        if (node instanceof Filter filter) {
            return List.of(filter.getCondition());
        } else if (node instanceof org.apache.calcite.rel.core.Project project) {
            return project.getProjects();
        }
        return node instanceof Joining join
                ? List.of(join.match().condition(), join.match().test())
                : List.of();
    }
}
