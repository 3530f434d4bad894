package dev.daybook.planner.plan;

import java.util.Map;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** Inside a {@link Recursion}, the rows that its last round added. */
public final class PreviousRound extends AbstractRelNode implements Described {
    private final Recursion.Rounds rounds;

    public PreviousRound(RelNode first, Recursion.Rounds rounds) {
        super(first.getCluster(), first.getTraitSet());
        this.rounds = rounds;
        this.rowType = first.getRowType();
    }

    public Recursion.Rounds rounds() {
        return rounds;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("id", rounds.id());
    }

    @Override
    public void describe(Map<String, Object> details) {
        details.put("of", rounds.name());
    }
}
