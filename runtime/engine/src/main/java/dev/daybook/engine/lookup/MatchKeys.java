package dev.daybook.engine.lookup;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A lookup's condition, taken apart into equalities that can be hashed and the rest.
 *
 * @param left on the left columns
 * @param right on the right columns, each of the same type as its partner
 * @param rest on the columns of both sides
 */
record MatchKeys(List<RexNode> left, List<RexNode> right, RexNode rest) {
    static MatchKeys of(Lookup.Match match, int width, Expressions expressions) {
        Rewriter ontoRight = Rewriter.moving(expressions, column -> column - width);
        List<RexNode> left = new ArrayList<>();
        List<RexNode> right = new ArrayList<>();
        List<RexNode> rest = new ArrayList<>();
        for (RexNode term : Terms.of(expressions, match.condition())) {
            List<RexNode> sides = term.isA(SqlKind.EQUALS) ? leftThenRight(Terms.operands(term), width) : List.of();
            Optional<ColumnType> type = sides.isEmpty()
                    ? Optional.empty()
                    : Conversions.widen(Expressions.typeOf(sides.get(0)), Expressions.typeOf(sides.get(1)));
            if (type.isPresent()) {
                Site site = match.site();
                left.add(expressions.cast(sides.get(0), type.get(), site));
                right.add(ontoRight.apply(expressions.cast(sides.get(1), type.get(), site)));
            } else {
                rest.add(term);
            }
        }
        return new MatchKeys(left, right, expressions.and(rest));
    }

    /** Empty unless each operand reads one side alone. */
    static List<RexNode> leftThenRight(List<RexNode> operands, int width) {
        for (List<RexNode> order : List.of(operands, Lists.reverse(operands))) {
            if (Terms.columnsOf(order.get(0)).length() <= width
                    && Terms.columnsOf(order.get(1)).nextSetBit(0) >= width) {
                return order;
            }
        }
        return List.of();
    }
}
