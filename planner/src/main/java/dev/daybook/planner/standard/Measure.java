package dev.daybook.planner.standard;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * One of Daybook's aggregates as one of Calcite's, on an argument for which the two agree.
 *
 * @param mayOverflow whether a total can outgrow its type
 */
record Measure(SqlAggFunction function, RexInputRef argument, ColumnType type, boolean mayOverflow) {
    /** No table has rows enough to add more digits than these to a total. */
    private static final int DIGITS_OF_GROWTH = 15;

    /** For DISTINCT, only the first of the equal values in a group is left. */
    static Measure of(
            AggregateFunction function,
            RexNode argument,
            boolean distinct,
            List<RexNode> group,
            Sheet sheet,
            Queries queries) {
        ColumnType given = Expressions.typeOf(argument);
        RexNode value = argument;
        if (distinct) {
            RexNode occurrence = sheet.number(Sheet.with(group, sheet.groupKey(argument)), List.of());
            value = queries.expressions.caseWhen(
                    queries.expressions.compare(SqlKind.EQUALS, occurrence, queries.integer(1)),
                    argument,
                    queries.expressions.literal(null, given));
        }
        ColumnType type = function.resultType(given);
        return switch (function) {
            case COUNT -> new Measure(SqlStdOperatorTable.COUNT, sheet.add(value), type, false);
            case MIN -> new Measure(SqlStdOperatorTable.MIN, sheet.sortKey(value), type, false);
            case MAX -> new Measure(SqlStdOperatorTable.MAX, sheet.sortKey(value), type, false);
            case SUM ->
                new Measure(
                        SqlStdOperatorTable.SUM,
                        sheet.add(type.equals(given) ? value : queries.call(Builtin.CAST, type, value)),
                        type,
                        given.precision() + DIGITS_OF_GROWTH > ColumnType.MAX_PRECISION);
            default -> throw new IllegalArgumentException("no standard form of " + function);
        };
    }

    /** Daybook's result, given Calcite's. */
    RexNode result(RexNode computed, Site site, Sheet sheet, Queries queries) {
        return mayOverflow
                ? queries.expressions.call(FormFunction.FIT, type, site, List.of(computed))
                : sheet.ofKey(computed, type);
    }
}
