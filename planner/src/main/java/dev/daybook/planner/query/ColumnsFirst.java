package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Qualifies a name in HAVING, QUALIFY or an expression of ORDER BY wherever its column can be used. Calcite would prefer an
 * alias, and read {@code k + 1 AS k ... HAVING k + 1 > 3} as adding twice.
 */
final class ColumnsFirst extends OwnExpressions {
    private final SelectScope rows;

    /** Null unless the query has groups. */
    private final @Nullable List<SqlNode> groupKeys;

    ColumnsFirst(SelectScope rows, @Nullable List<SqlNode> groupKeys) {
        this.rows = rows;
        this.groupKeys = groupKeys;
    }

    /** A name alone is an alias first. */
    SqlNode sortKey(SqlNode key) {
        if (key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            SqlCall directed = (SqlCall) key;
            return directed.getOperator().createCall(key.getParserPosition(), sortKey(directed.operand(0)));
        }
        return key instanceof SqlIdentifier ? key : apply(key);
    }

    SqlNode apply(SqlNode expression) {
        return requireNonNull(expression.accept(this));
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (groupKeys != null) {
            SqlNode onRows = new ColumnsFirst(rows, null).apply(call);
            if (call.getOperator().isAggregator() || isKey(onRows)) {
                return onRows;
            }
        }
        return super.visit(call);
    }

    @Override
    public SqlNode visit(SqlIdentifier name) {
        try {
            SqlQualified column = rows.fullyQualify(name);
            return rows.getChildren().contains(column.namespace) && (groupKeys == null || isKey(column.identifier))
                    ? column.identifier
                    : name;
        } catch (CalciteContextException e) {
            // An alias, or a fault that validation reports in its turn.
            return name;
        }
    }

    private boolean isKey(SqlNode expression) {
        return requireNonNull(groupKeys).stream().anyMatch(key -> key.equalsDeep(expression, Litmus.IGNORE));
    }
}
