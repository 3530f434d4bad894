package dev.daybook.planner.query;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;

/** A call taken apart as an aggregate that may have an order, inside its parentheses or in WITHIN GROUP. */
record OrderedCall(
        SqlCall written,
        String name,
        boolean distinct,
        List<SqlNode> arguments,
        List<SqlNode> keys,
        List<Direction> directions,
        SqlNode filter) {

    record Direction(boolean descending, boolean nullsFirst) {}

    /** What a call computes, which also tells it from other calls, and the expressions that it needs. */
    record Read(DeferredAggregate.Total total, List<SqlNode> operands) {}

    static OrderedCall of(SqlCall written) {
        SqlCall call = written;
        SqlNode filter = SqlLiteral.createBoolean(true, written.getParserPosition());
        List<SqlNode> order = new ArrayList<>();
        while (call.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP)) && call.operand(0) instanceof SqlCall inner) {
            if (call.getKind() == SqlKind.FILTER) {
                filter = call.operand(1);
            } else {
                order.addAll(call.<SqlNodeList>operand(1));
            }
            call = inner;
        }
        List<SqlNode> arguments = new ArrayList<>(call.getOperandList());
        if (Iterables.getLast(arguments, null) instanceof SqlNodeList inline) {
            order.addAll(inline);
            arguments.remove(arguments.size() - 1);
        }
        List<SqlNode> keys = new ArrayList<>();
        List<Direction> directions = new ArrayList<>();
        for (SqlNode key : order) {
            SqlNode directed =
                    key.isA(Set.of(SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST)) ? ((SqlCall) key).operand(0) : key;
            boolean descending = directed.getKind() == SqlKind.DESCENDING;
            keys.add(descending ? ((SqlCall) directed).operand(0) : directed);
            directions.add(new Direction(descending, key.getKind() == SqlKind.NULLS_FIRST));
        }
        SqlLiteral quantifier = call.getFunctionQuantifier();
        boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
        return new OrderedCall(
                written,
                Ascii.toUpperCase(call.getOperator().getName()),
                distinct,
                arguments,
                keys,
                directions,
                filter);
    }
}
