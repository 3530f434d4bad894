package dev.daybook.rules;

import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A join whose inputs are being given filters. Terms read the left columns followed by the right ones. */
record JoinSides(Algebra algebra, Joining join) {
    ImmutableBitSet leftColumns() {
        return ImmutableBitSet.range(join.leftWidth());
    }

    ImmutableBitSet rightColumns() {
        return ImmutableBitSet.range(join.getRight().getRowType().getFieldCount())
                .shift(join.leftWidth());
    }

    /** Below a join a term meets rows that the join would have dropped, so it must not be able to fail. */
    boolean canMoveLeft(RexNode term) {
        return leftColumns().contains(Terms.columnsOf(term)) && !Failures.canFail(term);
    }

    boolean canMoveRight(RexNode term) {
        return rightColumns().contains(Terms.columnsOf(term)) && !Failures.canFail(term);
    }

    /** The join with another match, each input filtered by those of its terms that can move there. */
    RelNode filtered(List<RexNode> forLeft, List<RexNode> forRight, Joining.Match match) {
        Rewriter shift = Rewriter.moving(algebra.expressions(), column -> column - join.leftWidth());
        return algebra.join(
                algebra.filter(
                        join.getLeft(),
                        forLeft.stream().filter(this::canMoveLeft).toList()),
                algebra.filter(
                        join.getRight(),
                        shift.apply(forRight.stream().filter(this::canMoveRight).toList())),
                match);
    }
}
