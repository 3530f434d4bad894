package dev.daybook.planner.query;

import com.google.common.collect.Iterables;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.WindowColumns;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** An ASOF join as a plain one: each right row holds from its own moment until that of the next row with its keys. */
final class AsOfJoin {
    private final Binding binding;
    private final Expressions expressions;
    private final Bound left;
    private final Bound right;

    AsOfJoin(Binding binding, Bound left, Bound right) {
        this.binding = binding;
        this.expressions = binding.expressions();
        this.left = left;
        this.right = right;
    }

    /** The moments and the keys' condition read the left columns, followed by the right ones. */
    RelNode join(Joining.Kind kind, SqlKind comparison, RexNode moment, RexNode rightMoment, RexNode keys) {
        if (isOn(false, moment) && isOn(true, rightMoment)) {
            return join(kind, comparison.reverse(), rightMoment, moment, keys);
        }
        if (!isOn(true, moment) || !isOn(false, rightMoment)) {
            throw binding.invalid("has a MATCH_CONDITION that does not compare one table with the other", "");
        }
        Rewriter onRight = Rewriter.moving(expressions, column -> column - left.width());
        RexNode start = onRight.apply(rightMoment);
        boolean looksAhead = comparison == SqlKind.LESS_THAN || comparison == SqlKind.LESS_THAN_OR_EQUAL;
        WindowColumns columns = new WindowColumns(binding.algebra(), right.width());
        RexNode lead = binding.windows(
                        columns, onRight.apply(rightKeys(keys)), List.of(new Over.Key(start, looksAhead, false)))
                .function("LEAD", false, List.of(start));
        RexNode end =
                Rewriter.moving(expressions, column -> column + left.width()).apply(lead);
        RexNode condition = expressions.and(List.of(
                keys,
                expressions.compare(comparison, moment, rightMoment),
                expressions.or(List.of(
                        expressions.isNull(end), expressions.compare(comparison.negateNullSafe(), moment, end)))));
        return binding.algebra().join(left.node(), columns.attach(right.node()), kind, condition, binding.site());
    }

    private List<RexNode> rightKeys(RexNode keys) {
        List<RexNode> found = new ArrayList<>();
        for (RexNode term : keys.isAlwaysTrue() ? List.<RexNode>of() : Terms.of(expressions, keys)) {
            List<RexNode> sides = term.isA(SqlKind.EQUALS) ? Terms.operands(term) : List.of();
            int own = Iterables.indexOf(sides, side -> isOn(false, side));
            if (own < 0 || Terms.columnsOf(sides.get(1 - own)).length() > left.width()) {
                throw binding.invalid(
                        "has other than equal keys in the ON of an ASOF join", "filter the table in a subquery");
            }
            found.add(sides.get(own));
        }
        return found;
    }

    private boolean isOn(boolean leftSide, RexNode value) {
        ImmutableBitSet read = Terms.columnsOf(value);
        return !read.isEmpty() && (leftSide ? read.length() <= left.width() : read.nextSetBit(0) >= left.width());
    }
}
