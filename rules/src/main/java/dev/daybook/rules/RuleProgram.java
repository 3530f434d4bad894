package dev.daybook.rules;

import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** A list of rules, applied to a tree until none has anything left to do. */
public final class RuleProgram {
    private final HepProgram program;

    public RuleProgram(List<RelOptRule> rules) {
        program = HepProgram.builder().addRuleCollection(rules).build();
    }

    public RelNode apply(RelNode root) {
        // Equal nodes must not be merged: each stands for its own pass over the rows.
        HepPlanner planner = new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY);
        planner.setRoot(root);
        return planner.findBestExp();
    }
}
