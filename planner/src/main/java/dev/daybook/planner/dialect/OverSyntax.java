package dev.daybook.planner.dialect;

import com.google.common.base.Ascii;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;

/** Takes a parsed OVER clause apart. */
final class OverSyntax {
    private static final int UNIT_OPERAND = 4;

    private OverSyntax() {}

    static Over read(SqlNode clause, Function<SqlNode, RexNode> translation, Expressions expressions, SqlText text) {
        if (!(clause instanceof SqlWindow window) || window.getRefName() != null) {
            throw TypingException.invalid(
                    "uses a named window", "write the window out, as in OVER (PARTITION BY account)");
        }

        SqlNode lower = window.getLowerBound();
        SqlNode upper = window.getUpperBound();
        return new Over(
                window.getPartitionList().stream().map(translation).toList(),
                window.getOrderList().stream().map(key -> key(key, translation)).toList(),
                unit(window, text),
                lower == null ? Over.Edge.FIRST : edge(lower, translation, expressions),
                upper == null ? Over.Edge.CURRENT : edge(upper, translation, expressions),
                exclusion(window.getExclude()));
    }

    /** The parser has no GROUPS, and was given ROWS in its place. */
    static Over.Unit unit(SqlWindow window, SqlText text) {
        if (!window.isRows()) {
            return Over.Unit.RANGE;
        }
        return Ascii.equalsIgnoreCase(
                        text.span(window.operand(UNIT_OPERAND).getParserPosition())
                                .text(),
                        "GROUPS")
                ? Over.Unit.GROUPS
                : Over.Unit.ROWS;
    }

    private static Over.Exclusion exclusion(SqlLiteral written) {
        if (SqlWindow.isExcludeNoOthers(written)) {
            return Over.Exclusion.NONE;
        } else if (SqlWindow.isExcludeCurrentRow(written)) {
            return Over.Exclusion.CURRENT_ROW;
        }
        return SqlWindow.isExcludeGroup(written) ? Over.Exclusion.GROUP : Over.Exclusion.TIES;
    }

    /** As in an output's {@code order_by}, NULLs come last unless it says otherwise. */
    private static Over.Key key(SqlNode written, Function<SqlNode, RexNode> translation) {
        boolean placesNulls = written.getKind() == SqlKind.NULLS_FIRST || written.getKind() == SqlKind.NULLS_LAST;
        SqlNode directed = placesNulls ? ((SqlCall) written).operand(0) : written;
        boolean descending = directed.getKind() == SqlKind.DESCENDING;
        return new Over.Key(
                translation.apply(descending ? ((SqlCall) directed).operand(0) : directed),
                descending,
                written.getKind() == SqlKind.NULLS_FIRST);
    }

    private static Over.Edge edge(SqlNode bound, Function<SqlNode, RexNode> translation, Expressions expressions) {
        if (!(bound instanceof SqlCall call)) {
            return SqlWindow.isCurrentRow(bound)
                    ? Over.Edge.CURRENT
                    : SqlWindow.isUnboundedPreceding(bound) ? Over.Edge.FIRST : Over.Edge.LAST;
        }
        int direction = call.getKind() == SqlKind.PRECEDING ? -1 : 1;
        if (!Intervals.isInterval(call.operand(0))) {
            return new Over.Edge(direction, translation.apply(call.operand(0)), "");
        }
        Intervals.Amount amount = Intervals.amount(call.operand(0), false);
        if (amount.factors().size() > (amount.count() == 1 ? 1 : 0)) {
            throw TypingException.invalid("computes the interval of a RANGE", "write it out, as in INTERVAL '7' DAY");
        }
        return new Over.Edge(
                direction,
                amount.factors().isEmpty()
                        ? expressions.literal(amount.count(), ColumnType.INTEGER)
                        : translation.apply(amount.factors().get(0)),
                amount.unit());
    }
}
