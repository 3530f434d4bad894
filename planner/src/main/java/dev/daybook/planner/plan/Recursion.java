package dev.daybook.planner.plan;

import dev.daybook.planner.error.Site;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/**
 * WITH RECURSIVE: the rows of the left input, and then those of the right, which is computed again on the rows that each round
 * has added, until one adds none. Both have the same columns.
 */
public class Recursion extends BiRel implements Described {
    private final Rounds rounds;

    /**
     * How the right input is repeated.
     *
     * @param id that of the {@link PreviousRound}s in it
     * @param all false to add only rows that no round has had
     */
    public record Rounds(int id, String name, boolean all, Site site) {}

    public Recursion(RelTraitSet traits, RelNode first, RelNode next, Rounds rounds) {
        super(first.getCluster(), traits, first, next);
        this.rounds = rounds;
    }

    public Rounds rounds() {
        return rounds;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Recursion(traits, inputs.get(0), inputs.get(1), rounds);
    }

    @Override
    protected RelDataType deriveRowType() {
        return left.getRowType();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("id", rounds.id());
    }

    @Override
    public void describe(Map<String, Object> details) {
        details.put("name", rounds.name());
        details.put("adds", rounds.all() ? "all rows" : "new rows");
    }
}
