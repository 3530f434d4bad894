package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.type.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;

/** The windows that a WINDOW clause declares. */
final class NamedWindows {
    private final SqlText text;
    private final Map<String, SqlWindow> declared = new LinkedHashMap<>();

    NamedWindows(SqlText text, List<SqlNode> declarations) {
        this.text = text;
        for (SqlNode declaration : declarations) {
            SqlIdentifier name = requireNonNull(((SqlWindow) declaration).getDeclName());
            if (declared.put(Column.key(name.getSimple()), anonymous(whole(declaration))) != null) {
                throw text.invalid(name, "declares the window \"" + name.getSimple() + "\" twice", "");
            }
        }
    }

    /** A window function with its window written out; any other node as it is. */
    SqlNode expand(SqlNode node) {
        return (node instanceof SqlCall over && over.getKind() == SqlKind.OVER)
                ? new SqlBasicCall(
                        over.getOperator(),
                        List.of(over.<SqlNode>operand(0), whole(over.operand(1))),
                        over.getParserPosition())
                : node;
    }

    private SqlWindow whole(SqlNode written) {
        if (written instanceof SqlIdentifier name) {
            return named(name);
        }
        SqlWindow window = (SqlWindow) written;
        SqlIdentifier name = window.getRefName();
        if (name == null) {
            return window;
        }
        SqlWindow base = named(name);
        if (!window.getPartitionList().isEmpty()
                || base.getLowerBound() != null
                || (!window.getOrderList().isEmpty() && !base.getOrderList().isEmpty())) {
            throw text.invalid(
                    name,
                    "changes the window \"" + name.getSimple() + "\"",
                    "a window can only be given the ORDER BY and the frame that it lacks");
        }
        SqlWindow combined = SqlNode.clone(window);
        combined.setOperand(1, null);
        combined.setPartitionList(base.getPartitionList());
        combined.setOrderList(window.getOrderList().isEmpty() ? base.getOrderList() : window.getOrderList());
        return combined;
    }

    private static SqlWindow anonymous(SqlWindow window) {
        SqlWindow copy = SqlNode.clone(window);
        copy.setOperand(0, null);
        return copy;
    }

    private SqlWindow named(SqlIdentifier name) {
        SqlWindow window = declared.get(Column.key(name.getSimple()));
        if (window == null) {
            throw text.invalid(
                    name,
                    "uses the window \"" + name.getSimple() + "\", which is not declared",
                    Suggestions.hint(name.getSimple(), declared.keySet()));
        }
        return window;
    }
}
