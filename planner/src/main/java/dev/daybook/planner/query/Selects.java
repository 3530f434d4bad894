package dev.daybook.planner.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Writes the syntax that clauses are rewritten to. */
final class Selects {
    private Selects() {}

    static SqlSelect of(SqlParserPos position, List<SqlNode> items, SqlNode from, @Nullable SqlNode where) {
        return new SqlSelect(
                position,
                null,
                new SqlNodeList(items, position),
                from,
                where,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    static SqlSelect all(SqlNode from, @Nullable SqlNode where) {
        return of(from.getParserPosition(), List.of(SqlIdentifier.star(from.getParserPosition())), from, where);
    }

    /** A value under a name, or a table under a name and those of its columns. */
    static SqlNode as(SqlNode node, String name, List<String> columns) {
        List<SqlNode> operands = new ArrayList<>(List.of(node, new SqlIdentifier(name, node.getParserPosition())));
        columns.forEach(column -> operands.add(new SqlIdentifier(column, node.getParserPosition())));
        return new SqlBasicCall(SqlStdOperatorTable.AS, operands, node.getParserPosition());
    }

    static SqlNode as(SqlNode node, String name) {
        return as(node, name, List.of());
    }

    static SqlCall call(SqlOperator operator, SqlParserPos position, SqlNode... operands) {
        return new SqlBasicCall(operator, List.of(operands), position);
    }

    /** The AND or the OR of one or more conditions. */
    static SqlCall chain(SqlOperator connective, SqlParserPos position, List<SqlCall> terms) {
        return terms.size() == 1 ? terms.get(0) : new SqlBasicCall(connective, terms, position);
    }

    static SqlNode values(SqlParserPos position, List<List<SqlNode>> rows) {
        return new SqlBasicCall(
                SqlStdOperatorTable.VALUES,
                rows.stream()
                        .<SqlNode>map(row -> new SqlBasicCall(SqlStdOperatorTable.ROW, row, position))
                        .toList(),
                position);
    }

    static SqlNode number(int value, SqlParserPos position) {
        return SqlLiteral.createExactNumeric(String.valueOf(value), position);
    }

    /** A table's name in its query, or one that nobody can have meant if it has none. */
    static String aliasOf(SqlNode table) {
        return requireNonNullElse(
                SqlValidatorUtil.alias(table), "$" + table.getParserPosition().getLineNum());
    }
}
