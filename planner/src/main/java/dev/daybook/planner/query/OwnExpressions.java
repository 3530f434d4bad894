package dev.daybook.planner.query;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Rewrites the expressions of one SELECT, and leaves its subqueries and aliases alone. */
abstract class OwnExpressions extends SqlShuttle {
    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (call.getKind() == SqlKind.AS) {
            return call.getOperator()
                    .createCall(call.getParserPosition(), call.operand(0).accept(this), call.operand(1));
        }
        return call.getKind() == SqlKind.EXISTS ? call : super.visit(call);
    }
}
