package dev.daybook.engine.scan;

import com.google.common.collect.Lists;
import dev.daybook.adapters.io.RowFilter;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Restates a scan's conditions for a database. The result keeps every row that they keep. */
final class RowFilters {
    private RowFilters() {}

    static RowFilter of(List<RexNode> conditions) {
        return new RowFilter.All(each(conditions, true));
    }

    private static List<RowFilter> each(List<RexNode> conditions, boolean truth) {
        return conditions.stream().map(condition -> where(condition, truth)).toList();
    }

    /** Covers the rows for which the condition has this value, which leaves out NULL. */
    private static RowFilter where(RexNode condition, boolean truth) {
        List<RexNode> operands = Terms.operands(condition);
        if (condition instanceof RexInputRef column) {
            return new RowFilter.Check(column.getIndex(), SqlKind.EQUALS, List.of(truth));
        }
        return switch (condition.getKind()) {
            case AND, OR ->
                condition.isA(SqlKind.AND) == truth
                        ? new RowFilter.All(each(operands, truth))
                        : new RowFilter.Any(each(operands, truth));
            case NOT -> where(operands.get(0), !truth);
            case IS_TRUE -> truth ? where(operands.get(0), true) : notTrue(operands.get(0));
            case IS_NULL, IS_NOT_NULL ->
                check(operands, condition.isA(SqlKind.IS_NULL) == truth ? SqlKind.IS_NULL : SqlKind.IS_NOT_NULL);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL -> {
                SqlKind kind = truth ? condition.getKind() : condition.getKind().negateNullSafe();
                yield operands.get(0) instanceof RexLiteral
                        ? check(Lists.reverse(operands), kind.reverse())
                        : check(operands, kind);
            }
            default -> isIn(condition) ? among(operands, truth) : RowFilter.EVERY_ROW;
        };
    }

    /** What a delete leaves: the rows for which a test is FALSE, and those for which its column is NULL. */
    private static RowFilter notTrue(RexNode condition) {
        if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
            List<RowFilter> parts =
                    Terms.operands(condition).stream().map(RowFilters::notTrue).toList();
            return condition.isA(SqlKind.AND) ? new RowFilter.Any(parts) : new RowFilter.All(parts);
        }
        return where(condition, false) instanceof RowFilter.Check check
                ? new RowFilter.Any(List.of(check, new RowFilter.Check(check.column(), SqlKind.IS_NULL, List.of())))
                : RowFilter.EVERY_ROW;
    }

    private static boolean isIn(RexNode condition) {
        return condition instanceof RexCall call
                && call.getOperator() instanceof FunctionOperator operator
                && operator.function() == Builtin.IN;
    }

    private static RowFilter among(List<RexNode> operands, boolean truth) {
        return truth
                ? check(operands, SqlKind.IN)
                : new RowFilter.All(operands.stream()
                        .skip(1)
                        .map(item -> check(List.of(operands.get(0), item), SqlKind.NOT_EQUALS))
                        .toList());
    }

    /** For a column followed by constants. */
    private static RowFilter check(List<RexNode> operands, SqlKind kind) {
        List<Object> values = operands.stream()
                .skip(1)
                .flatMap(operand -> Stream.ofNullable(Literals.constant(operand)))
                .toList();
        return operands.get(0) instanceof RexInputRef column && values.size() == operands.size() - 1
                ? new RowFilter.Check(column.getIndex(), kind, values)
                : RowFilter.EVERY_ROW;
    }
}
