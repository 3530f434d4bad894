package dev.daybook.planner.query;

import com.google.common.collect.Sets;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Copies WITH clauses for {@link QueryDeferral}, and knows the names that they have given. */
final class WithDeferral {
    private final SqlText text;
    private final DeferredOperators operators;
    private final UnaryOperator<SqlNode> queries;

    /** Innermost first. */
    private final Deque<SqlWithItem> visible = new ArrayDeque<>();

    private final Set<SqlWithItem> used = Sets.newIdentityHashSet();

    WithDeferral(SqlText text, DeferredOperators operators, UnaryOperator<SqlNode> queries) {
        this.text = text;
        this.operators = operators;
        this.queries = queries;
    }

    /** Whether a table's name is that of a WITH query. */
    boolean gives(SqlIdentifier name) {
        Optional<SqlWithItem> found = visible.stream()
                .filter(item ->
                        name.isSimple() && Column.key(item.name.getSimple()).equals(Column.key(name.getSimple())))
                .findFirst();
        found.ifPresent(used::add);
        return found.isPresent();
    }

    SqlNode with(SqlWith with, UnaryOperator<SqlNode> body) {
        SqlNodeList items = new SqlNodeList(with.withList.getParserPosition());
        for (SqlNode written : with.withList) {
            SqlWithItem item = (SqlWithItem) written;
            items.add(plain(item, item.recursive.booleanValue() ? recursive(item) : queries.apply(item.query)));
            visible.push(item);
        }
        SqlNode copy = new SqlWith(with.getParserPosition(), items, body.apply(with.body));
        items.forEach(item -> visible.pop());
        return copy;
    }

    /** To Calcite nothing recurs: the query's own name stands for a copy of its first part, which is marked. */
    private SqlNode recursive(SqlWithItem item) {
        visible.push(item);
        used.remove(item);
        SqlCall union = item.query.getKind() == SqlKind.UNION ? (SqlCall) item.query : null;
        SqlNode first = queries.apply(union == null ? item.query : union.operand(0));
        if (used.contains(item)) {
            throw text.invalid(
                    item.name,
                    "uses \"" + item.name.getSimple() + "\" inside itself, but not in the last part of a UNION",
                    "write the first rows, UNION or UNION ALL, and one SELECT of the next rows, with no ORDER BY or LIMIT");
        }
        SqlNode next = union == null ? first : queries.apply(union.operand(1));
        visible.pop();
        SqlParserPos position = item.getParserPosition();
        if (union == null || !used.contains(item)) {
            return union == null ? first : Selects.call(union.getOperator(), position, first, next);
        }
        Meaning.Recursive query =
                new Meaning.Recursive(item.name.getSimple(), columns(item), item.name.getParserPosition());
        SqlNode previous = plain(item, marked(item, queries.apply(union.operand(0)), new Meaning.Previous(query)));
        SqlNode round = new SqlWith(position, SqlNodeList.of(previous), next);
        return marked(item, Selects.call(union.getOperator(), position, first, round), query);
    }

    private SqlNode marked(SqlWithItem item, SqlNode rows, Meaning mark) {

        return Selects.all(
                Selects.as(rows, item.name.getSimple(), columns(item)),
                operators.call(mark, item.getParserPosition(), List.of()));
    }

    private static List<String> columns(SqlWithItem item) {
        return item.columnList == null ? List.of() : List.copyOf(SqlIdentifier.simpleNames(item.columnList));
    }

    private static SqlWithItem plain(SqlWithItem item, SqlNode query) {
        SqlParserPos position = item.getParserPosition();
        return new SqlWithItem(position, item.name, item.columnList, query, SqlLiteral.createBoolean(false, position));
    }
}
