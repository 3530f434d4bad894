package dev.daybook.planner.plan;

import java.util.List;

/**
 * Everything that one run computes.
 *
 * <p>A run is a graph, since outputs and aggregates use the working rows more than once, and Calcite would expand a
 * graph into a tree of exponential size. So the graph is cut into trees that refer to earlier ones by {@link SharedRef}.
 *
 * @param trees each after those that it reads
 */
public record Plan(List<Tree> trees, List<Expectation> expectations) {
    public Plan {
        trees = List.copyOf(trees);
        expectations = List.copyOf(expectations);
    }

    public Plan withTrees(List<Tree> newTrees) {
        return new Plan(newTrees, expectations);
    }
}
