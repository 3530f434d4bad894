package dev.daybook.rules;

import com.google.common.primitives.Doubles;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Terms;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Guesses the share of rows that meet a condition, taking values to be spread evenly and columns to be independent. */
final class Selectivity {
    private static final double OF_A_VALUE = 0.05;
    private static final double OF_A_PATTERN = 0.1;
    private static final double OF_ANYTHING_ELSE = 1.0 / 3;
    private static final Set<String> PATTERNS = Set.of("LIKE", "ILIKE", "CONTAINS", "STARTS_WITH", "ENDS_WITH");

    private Selectivity() {}

    static double of(RexNode condition, Estimate rows) {
        List<RexNode> operands = Terms.operands(condition);
        return switch (condition.getKind()) {
            case LITERAL -> condition.isAlwaysTrue() ? 1 : 0;
            case AND -> ofAll(operands, rows);
            case OR ->
                1
                        - operands.stream()
                                .mapToDouble(branch -> 1 - of(branch, rows))
                                .reduce(1, (a, b) -> a * b);
            case NOT -> 1 - of(operands.get(0), rows);
            case IS_TRUE -> of(operands.get(0), rows);
            case IS_NULL -> OF_A_VALUE;
            case IS_NOT_NULL -> 1 - OF_A_VALUE;
            case EQUALS -> ofValue(operands, rows);
            case NOT_EQUALS -> 1 - ofValue(operands, rows);
            default -> {
                String function =
                        condition instanceof RexCall call ? call.getOperator().getName() : "";
                yield function.equals(Builtin.IN.name())
                        ? Math.min(1, (operands.size() - 1) * ofValue(operands, rows))
                        : PATTERNS.contains(function)
                                ? OF_A_PATTERN
                                : ofRange(condition, rows).orElse(OF_ANYTHING_ELSE);
            }
        };
    }

    /**
     * Of all pairs of rows. A key is taken to refer to the side with fewer values, and several keys from one table to have no
     * more combinations than that table has rows.
     */
    static double ofJoin(RexNode condition, Estimate pairs, int leftWidth) {
        double share = 1;
        Map<Double, Double> combinationsByTable = new HashMap<>();
        for (RexNode term : condition.isA(SqlKind.AND) ? Terms.operands(condition) : List.of(condition)) {
            if (JoinGraph.isKey(term) && Terms.columnsOf(term).nth(0) < leftWidth) {
                Estimate.Spread one = pairs.spreadOf(Terms.operands(term).get(0));
                Estimate.Spread other = pairs.spreadOf(Terms.operands(term).get(1));
                combinationsByTable.merge(
                        Math.min(one.tableRows(), other.tableRows()),
                        Math.min(one.distinct(), other.distinct()),
                        (a, b) -> a * b);
            } else {
                share *= of(term, pairs);
            }
        }
        for (Map.Entry<Double, Double> table : combinationsByTable.entrySet()) {
            share /= Math.min(table.getKey(), table.getValue());
        }
        return share;
    }

    /** A value as a point on a line; NaN for text and the like. */
    static double magnitude(@Nullable Object value) {
        if (value instanceof LocalDate date) {
            return (double) date.toEpochDay();
        } else if (value instanceof LocalDateTime moment) {
            return (double) moment.toEpochSecond(ZoneOffset.UTC);
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** Two bounds on one column each cut off their own end of it. */
    private static double ofAll(List<RexNode> terms, Estimate rows) {
        double share = 1;
        Map<ImmutableBitSet, Double> ranges = new HashMap<>();
        for (RexNode term : terms) {
            OptionalDouble range = ofRange(term, rows);
            if (range.isPresent()) {
                ranges.merge(Terms.columnsOf(term), range.getAsDouble(), (a, b) -> a + b > 1 ? a + b - 1 : a * b);
            } else {
                share *= of(term, rows);
            }
        }
        return ranges.values().stream().reduce(share, (a, b) -> a * b);
    }

    private static double ofValue(List<RexNode> operands, Estimate rows) {
        Estimate.Spread spread = rows.spreadOf(operands.get(operands.get(0) instanceof RexLiteral ? 1 : 0));
        return spread.hasRange() ? 1 / spread.distinct() : Math.max(OF_A_VALUE, 1 / spread.distinct());
    }

    private static OptionalDouble ofRange(RexNode term, Estimate rows) {
        boolean less = term.isA(SqlKind.LESS_THAN) || term.isA(SqlKind.LESS_THAN_OR_EQUAL);
        if (!less && !term.isA(SqlKind.GREATER_THAN) && !term.isA(SqlKind.GREATER_THAN_OR_EQUAL)) {
            return OptionalDouble.empty();
        }
        int column = Terms.operands(term).get(0) instanceof RexLiteral ? 1 : 0;
        Estimate.Spread spread = rows.spreadOf(Terms.operands(term).get(column));
        double below = (magnitude(Literals.constant(Terms.operands(term).get(1 - column))) - spread.min())
                / (spread.max() - spread.min());
        return Double.isNaN(below)
                ? OptionalDouble.empty()
                : OptionalDouble.of(Doubles.constrainToRange(less == (column == 0) ? below : 1 - below, 0, 1));
    }
}
