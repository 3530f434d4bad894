package dev.daybook.planner.query;

import dev.daybook.planner.dialect.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Rewrites {@code (a, b) = (1, 2)}, {@code (a, b) IN (...)} and {@code a = ANY (ARRAY[...])} as comparisons of plain values. */
final class RowComparisons {
    private RowComparisons() {}

    /** Any other call is returned as it is. */
    static SqlCall plain(SqlCall call, SqlText text) {
        SqlParserPos position = call.getParserPosition();
        if (call.isA(Set.of(SqlKind.SOME, SqlKind.ALL))
                && call.operand(1) instanceof SqlNodeList items
                && items.size() == 1
                && items.get(0) instanceof SqlCall array
                && array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
            return Selects.call(
                    call.getOperator(), position, call.operand(0), new SqlNodeList(array.getOperandList(), position));
        }
        boolean negated = call.isA(Set.of(SqlKind.NOT_EQUALS, SqlKind.NOT_IN));
        if (!(negated || call.isA(Set.of(SqlKind.EQUALS, SqlKind.IN)))
                || call.operand(0).getKind() != SqlKind.ROW) {
            return call;
        }
        List<SqlNode> sought = call.<SqlCall>operand(0).getOperandList();
        List<SqlCall> matches = new ArrayList<>();
        for (SqlNode other : call.operand(1) instanceof SqlNodeList list ? list : List.of(call.<SqlNode>operand(1))) {
            if (!(other instanceof SqlCall row)
                    || row.getKind() != SqlKind.ROW
                    || row.operandCount() != sought.size()) {
                throw text.invalid(
                        other, "compares " + sought.size() + " values with something other than as many", "");
            }
            List<SqlCall> terms = IntStream.range(0, sought.size())
                    .mapToObj(i -> Selects.call(SqlStdOperatorTable.EQUALS, position, sought.get(i), row.operand(i)))
                    .toList();
            matches.add(Selects.chain(SqlStdOperatorTable.AND, position, terms));
        }
        SqlCall any = Selects.chain(SqlStdOperatorTable.OR, position, matches);
        return negated ? Selects.call(SqlStdOperatorTable.NOT, position, any) : any;
    }
}
