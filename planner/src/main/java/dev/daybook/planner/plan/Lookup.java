package dev.daybook.planner.plan;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.RexPrinter;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;

/**
 * Extends each left row with its one match on the right, or with NULLs; the left rows keep their number and order.
 *
 * <p>It is not a join because it also checks: a row with two matches fails the run, and so does one with none when a
 * match is required. An optimizer would drop a join whose columns go unused, and the check with it.
 */
public class Lookup extends BiRel implements Checking, Described {
    public static final String HINT_IF_AMBIGUOUS =
            "Narrow \"on\", or give the join a source_selector or an aggregation.";
    public static final String HINT_IF_MISSED =
            "Add the missing row, or set \"required: false\" on the join to get NULLs.";

    private final Match match;

    /**
     * How rows are paired.
     *
     * @param site the {@code on} text
     * @param guard on the left columns: the rows to look up. The others get NULLs, unchecked
     * @param condition on the left columns followed by the right ones
     */
    public record Match(Site site, String alias, String dataset, boolean required, RexNode guard, RexNode condition) {
        public Match with(RexNode newGuard, RexNode newCondition) {
            return new Match(site, alias, dataset, required, newGuard, newCondition);
        }

        /** How the faults below name the rows that were sought. The key may be empty. */
        public String rowsFor(String key) {
            return "of \"" + dataset + "\"" + (key.isEmpty() ? "" : " for " + key);
        }

        public Fault missed(String rows) {
            return site.fault(ErrorCode.LOOKUP_MISSED, "finds no row " + rows).withHint(HINT_IF_MISSED);
        }

        public Fault ambiguous(String rows) {
            return site.fault(ErrorCode.LOOKUP_AMBIGUOUS, "finds more than one row " + rows)
                    .withHint(HINT_IF_AMBIGUOUS);
        }
    }

    public Lookup(RelTraitSet traits, RelNode left, RelNode right, Match match) {
        super(left.getCluster(), traits, left, right);
        this.match = match;
    }

    public Match match() {
        return match;
    }

    public int leftWidth() {
        return left.getRowType().getFieldCount();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Lookup(traits, inputs.get(0), inputs.get(1), match);
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory.Builder row =
                getCluster().getTypeFactory().builder().addAll(left.getRowType().getFieldList());
        right.getRowType()
                .getFieldList()
                .forEach(field -> row.add(match.alias() + "." + field.getName(), field.getType()));
        return row.build();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("operation", match.site().operation())
                .item("condition", match.condition())
                .item("guard", match.guard())
                .item("required", match.required());
    }

    @Override
    public void describe(Map<String, Object> details) {
        List<String> names = getRowType().getFieldNames();
        details.put("alias", match.alias());
        details.put("on", RexPrinter.print(match.condition(), names));
        if (!match.guard().isAlwaysTrue()) {
            details.put("only where", RexPrinter.print(match.guard(), names));
        }
        details.put("matches", match.required() ? "exactly one" : "at most one");
    }
}
