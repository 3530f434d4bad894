package dev.daybook.engine.lookup;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The condition of a lookup or a join, taken apart into equalities that can be hashed and the rest.
 *
 * @param left on the left columns
 * @param right on the right columns, each of the same type as its partner
 * @param nullSafe the keys whose NULLs equal each other
 * @param rest on the columns of both sides
 */
public record MatchKeys(List<RexNode> left, List<RexNode> right, ImmutableBitSet nullSafe, RexNode rest) {
    public static MatchKeys of(RexNode condition, int width, Site site, Expressions expressions) {
        ImmutableBitSet.Builder nullSafe = ImmutableBitSet.builder();
        Rewriter ontoRight = Rewriter.moving(expressions, column -> column - width);
        List<RexNode> left = new ArrayList<>();
        List<RexNode> right = new ArrayList<>();
        List<RexNode> rest = new ArrayList<>();
        for (RexNode term : Terms.of(expressions, condition)) {
            List<RexNode> sides =
                    leftThenRight(term.isA(SqlKind.EQUALS) ? Terms.operands(term) : Terms.notDistinct(term), width);
            Optional<ColumnType> type = sides.isEmpty()
                    ? Optional.empty()
                    : Conversions.widen(Expressions.typeOf(sides.get(0)), Expressions.typeOf(sides.get(1)));
            if (type.isPresent()) {
                if (!term.isA(SqlKind.EQUALS)) {
                    nullSafe.set(left.size());
                }
                left.add(expressions.cast(sides.get(0), type.get(), site));
                right.add(ontoRight.apply(expressions.cast(sides.get(1), type.get(), site)));
            } else {
                rest.add(term);
            }
        }
        return new MatchKeys(left, right, nullSafe.build(), expressions.and(rest));
    }

    /** Empty unless each operand reads one side alone. */
    public static List<RexNode> leftThenRight(List<RexNode> operands, int width) {
        for (List<RexNode> order : List.of(operands, Lists.reverse(operands))) {
            if (order.size() == 2
                    && Terms.columnsOf(order.get(0)).length() <= width
                    && Terms.columnsOf(order.get(1)).nextSetBit(0) >= width) {
                return order;
            }
        }
        return List.of();
    }
}
