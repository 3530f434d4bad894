package dev.daybook.engine.convention;

import com.google.common.collect.Lists;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;

/** Finds the shared trees that a build side reads, directly or not. They run first, and their rows wait in spools. */
final class EarlyTrees {
    private EarlyTrees() {}

    /** Their ids. */
    static Set<Integer> of(Plan plan) {
        Set<Integer> early = new HashSet<>();
        for (Tree tree : Lists.reverse(plan.trees())) {
            collect(tree.root(), tree.target() instanceof Tree.Shared shared && early.contains(shared.id()), early);
        }
        return early;
    }

    private static void collect(RelNode node, boolean isEarly, Set<Integer> early) {
        if (node instanceof SharedRef ref && isEarly) {
            early.add(ref.sharedId());
        }
        for (int input = 0; input < node.getInputs().size(); input++) {
            collect(node.getInput(input), isEarly || (node instanceof BiRel && input == 1), early);
        }
    }
}
