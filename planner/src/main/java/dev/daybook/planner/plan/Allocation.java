package dev.daybook.planner.plan;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.type.Values;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each left row with all of its matches, in their order, and splits its amounts among them by weight. A result row
 * has the left columns, the right ones, and then a part of each amount.
 *
 * <p>Each part is rounded toward zero, and the units left over go to the largest remainders, ties to the earlier match.
 * A row with no match, with a NULL or negative weight, or with weights that sum to zero fails the run.
 */
public class Allocation extends BiRel implements Checking, Described {
    /** Expressions know the parts by this alias. */
    public static final String PART = "part";

    public static final String HINT_IF_UNMATCHED =
            "Its amounts would have nowhere to go. Add a row, or leave it out with the selector.";
    public static final String HINT_IF_BADLY_WEIGHTED =
            "Each weight must be zero or more, and at least one of a row's above zero.";

    private final Shares shares;

    /**
     * How rows are split.
     *
     * @param match whose guard is always true
     * @param weight an exact number, on the left columns followed by the right ones
     * @param amounts positions among the left columns
     */
    public record Shares(Lookup.Match match, Site weightSite, RexNode weight, List<Integer> amounts) {
        /** Here and below, the rows are named by {@link Lookup.Match#rowsFor}. */
        public Fault unmatched(String rows) {
            return match.site()
                    .fault(ErrorCode.BAD_DATA, "finds no row " + rows)
                    .withHint(HINT_IF_UNMATCHED);
        }

        public Fault badWeight(@Nullable Object value, String rows) {
            return weightFault("gets the weight " + Values.quote(value) + " from a row " + rows);
        }

        public Fault zeroTotal(String rows) {
            return weightFault("gets weights that sum to zero from the rows " + rows);
        }

        private Fault weightFault(String predicate) {
            return weightSite.fault(ErrorCode.BAD_DATA, predicate).withHint(HINT_IF_BADLY_WEIGHTED);
        }
    }

    public Allocation(RelTraitSet traits, RelNode left, RelNode right, Shares shares) {
        super(left.getCluster(), traits, left, right);
        this.shares = shares;
    }

    public Shares shares() {
        return shares;
    }

    public int leftWidth() {
        return left.getRowType().getFieldCount();
    }

    /** The position of the first part. */
    public int pairWidth() {
        return leftWidth() + right.getRowType().getFieldCount();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Allocation(traits, inputs.get(0), inputs.get(1), shares);
    }

    @Override
    protected RelDataType deriveRowType() {
        List<RelDataTypeField> own = left.getRowType().getFieldList();
        RelDataTypeFactory.Builder row = getCluster().getTypeFactory().builder().addAll(own);
        right.getRowType()
                .getFieldList()
                .forEach(field -> row.add(shares.match().alias() + "." + field.getName(), field.getType()));
        shares.amounts()
                .forEach(amount -> row.add(
                        PART + "." + own.get(amount).getName(), own.get(amount).getType()));
        return row.build();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("operation", shares.match().site().operation())
                .item("condition", shares.match().condition())
                .item("weight", shares.weight())
                .item("amounts", shares.amounts());
    }

    @Override
    public void describe(Map<String, Object> details) {
        List<String> names = getRowType().getFieldNames();
        details.put("alias", shares.match().alias());
        details.put("on", RexPrinter.print(shares.match().condition(), names));
        details.put("weight", RexPrinter.print(shares.weight(), names));
        details.put("amounts", shares.amounts().stream().map(names::get).toList());
    }
}
