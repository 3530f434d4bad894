package dev.daybook.engine.lookup;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The terms of a lookup's condition that put a left value between two right ones. Whether the ends are included is left
 * to the terms themselves. None of the three expressions can fail, and all have one type.
 *
 * @param value on the left columns
 * @param low on the right columns; a NULL sets no bound
 * @param high likewise
 */
record MatchRange(RexNode value, RexNode low, RexNode high) {
    static Optional<MatchRange> of(RexNode condition, int leftWidth, Site site, Expressions expressions) {
        Map<RexNode, RexNode> lows = new LinkedHashMap<>();
        Map<RexNode, RexNode> highs = new HashMap<>();
        for (RexNode term : Terms.of(expressions, condition)) {
            RexNode comparison = withoutNullTest(term);
            boolean less = comparison.isA(SqlKind.LESS_THAN) || comparison.isA(SqlKind.LESS_THAN_OR_EQUAL);
            boolean greater = comparison.isA(SqlKind.GREATER_THAN) || comparison.isA(SqlKind.GREATER_THAN_OR_EQUAL);
            List<RexNode> operands = Terms.operands(comparison);
            List<RexNode> sides = (less || greater) && !Failures.canFail(term)
                    ? MatchKeys.leftThenRight(operands, leftWidth)
                    : List.of();
            if (!sides.isEmpty()
                    && (term.equals(comparison) || Terms.operands(term).contains(expressions.isNull(sides.get(1))))) {
                (sides.get(0).equals(operands.get(0)) == less ? highs : lows).putIfAbsent(sides.get(0), sides.get(1));
            }
        }
        Rewriter ontoRight = Rewriter.moving(expressions, column -> column - leftWidth);
        return lows.keySet().stream().filter(highs::containsKey).findFirst().flatMap(value -> {
            RexNode low = ontoRight.apply(requireNonNull(lows.get(value)));
            RexNode high = ontoRight.apply(requireNonNull(highs.get(value)));
            return Conversions.widen(Expressions.typeOf(low), Expressions.typeOf(high))
                    .flatMap(bounds -> Conversions.widen(bounds, Expressions.typeOf(value)))
                    .filter(type -> type.kind() != ColumnType.Kind.BOOLEAN)
                    .map(type -> new MatchRange(
                            expressions.cast(value, type, site),
                            expressions.cast(low, type, site),
                            expressions.cast(high, type, site)));
        });
    }

    /** The comparison in {@code bound IS NULL OR comparison}, which is how an open end is written. */
    private static RexNode withoutNullTest(RexNode term) {
        List<RexNode> others = Terms.operands(term).stream()
                .filter(operand -> !operand.isA(SqlKind.IS_NULL))
                .toList();
        return term.isA(SqlKind.OR) && Terms.operands(term).size() == 2 && others.size() == 1 ? others.get(0) : term;
    }
}
