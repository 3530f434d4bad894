package dev.daybook.planner.plan;

import org.apache.calcite.rel.RelNode;

/** A node that checks its rows, and so has to run even if nothing reads them. */
public interface Checking {
    static boolean occursIn(RelNode node) {
        RelNode plain = node.stripped();
        return plain instanceof Checking || plain.getInputs().stream().anyMatch(Checking::occursIn);
    }
}
