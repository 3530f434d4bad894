package dev.daybook.rules;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * Carries filters from the readers of a shared tree into that tree. Only terms that cannot fail cross over: a later
 * operation's error must not stop an earlier output.
 */
final class SharedFilters {
    /** Keeps planning linear: without it, each tree of a long project would inherit the terms of all after it. */
    private static final int MAX_CARRIED_SIZE = 256;

    private final Algebra algebra;
    private final Expressions expressions;
    private final ListMultimap<Integer, List<RexNode>> readers = ArrayListMultimap.create();
    private final Map<Integer, Set<RexNode>> satisfied = new HashMap<>();

    SharedFilters(Algebra algebra) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
    }

    /** Notes the terms that a tree applies directly to the shared trees that it reads. */
    void noteReaders(RelNode node) {
        if (node instanceof Filter filter && filter.getInput() instanceof SharedRef ref) {
            readers.put(ref.sharedId(), carriedTerms(filter));
        } else if (node instanceof SharedRef ref) {
            readers.put(ref.sharedId(), List.of());
        } else {
            node.getInputs().forEach(this::noteReaders);
        }
    }

    boolean isRead(int sharedId) {
        return readers.containsKey(sharedId);
    }

    /** Holds for every row that some reader wants: the terms that all of them have, and the OR of their others. */
    RexNode demandOn(int sharedId) {
        List<List<RexNode>> all = readers.get(sharedId);
        if (all.isEmpty()) {
            return expressions.bool(false);
        }
        Set<RexNode> common = new LinkedHashSet<>(all.get(0));
        all.forEach(common::retainAll);
        satisfied.put(sharedId, common);
        RexNode others = expressions.or(all.stream()
                .map(terms -> expressions.and(
                        terms.stream().filter(term -> !common.contains(term)).toList()))
                .toList());
        RexNode demand = expressions.and(List.copyOf(common));
        return others.nodeCount() > MAX_CARRIED_SIZE ? demand : expressions.and(List.of(demand, others));
    }

    /** Drops from a tree the terms that the shared trees now apply themselves. */
    RelNode withoutSatisfiedTerms(RelNode node) {
        if (node instanceof Filter filter && filter.getInput() instanceof SharedRef ref) {
            Set<RexNode> applied = satisfied.getOrDefault(ref.sharedId(), Set.of());
            return algebra.filter(
                    ref,
                    Terms.of(expressions, filter.getCondition()).stream()
                            .filter(term -> !applied.contains(term))
                            .toList());
        }
        List<RelNode> inputs =
                node.getInputs().stream().map(this::withoutSatisfiedTerms).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    private List<RexNode> carriedTerms(Filter filter) {
        List<RexNode> carried = new ArrayList<>();
        int room = MAX_CARRIED_SIZE;
        for (RexNode term : Terms.of(expressions, filter.getCondition())) {
            if (term.nodeCount() <= room && !Failures.canFail(term)) {
                carried.add(term);
                room -= term.nodeCount();
            }
        }
        return carried;
    }
}
