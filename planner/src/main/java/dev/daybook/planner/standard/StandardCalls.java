package dev.daybook.planner.standard;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.type.ColumnType;
import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Tells which calls any SQL engine computes as Daybook does. */
public final class StandardCalls {
    private StandardCalls() {}

    /** Engines differ in when they raise an error, in the order of text, and in what NaN equals. */
    public static boolean isStandard(RexCall call) {
        if (Failures.canFail(call)) {
            return false;
        }
        if (!call.isA(SqlKind.BINARY_COMPARISON)) {
            return call.isA(EnumSet.of(
                    SqlKind.AND, SqlKind.OR, SqlKind.NOT, SqlKind.IS_NULL, SqlKind.IS_NOT_NULL, SqlKind.IS_TRUE));
        }
        ColumnType type = Expressions.typeOf(call.getOperands().get(0));
        return type.equals(Expressions.typeOf(call.getOperands().get(1)))
                && switch (type.kind()) {
                    case INTEGER, DATE, TIME, TIMESTAMP -> true;
                    case STRING, DECIMAL -> call.isA(SqlKind.EQUALS) || call.isA(SqlKind.NOT_EQUALS);
                    default -> false;
                };
    }

    /** A call of one of Calcite's aggregates, of the type that Calcite derives. */
    public static AggregateCall aggregate(
            SqlAggFunction function, RelNode input, ImmutableBitSet keys, List<Integer> arguments) {
        return AggregateCall.create(
                function,
                false,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                keys.isEmpty(),
                input,
                null,
                null);
    }
}
