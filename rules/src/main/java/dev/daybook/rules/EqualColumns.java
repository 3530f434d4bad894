package dev.daybook.rules;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The sets of columns that some terms make equal, so that any one can stand for another. */
final class EqualColumns {
    private final List<ImmutableBitSet> sets = new ArrayList<>();

    EqualColumns(List<RexNode> terms) {
        for (RexNode term : terms) {
            if (equates(term)) {
                ImmutableBitSet pair = Terms.columnsOf(term);
                ImmutableBitSet merged = of(pair.nth(0)).union(of(pair.nth(1)));
                sets.removeIf(merged::intersects);
                sets.add(merged);
            }
        }
    }

    /** Equal values of two types differ as text, and so do the two zeros of a double. */
    static boolean equates(RexNode term) {
        return term.isA(SqlKind.EQUALS)
                && Terms.operands(term).get(0) instanceof RexInputRef one
                && Terms.operands(term).get(1) instanceof RexInputRef other
                && one.getIndex() != other.getIndex()
                && one.getType().equals(other.getType())
                && !Expressions.typeOf(one).equals(ColumnType.DOUBLE);
    }

    List<ImmutableBitSet> sets() {
        return sets;
    }

    /** The column and those equal to it. */
    ImmutableBitSet of(int column) {
        return sets.stream().filter(set -> set.get(column)).findFirst().orElse(ImmutableBitSet.of(column));
    }
}
