package dev.daybook.adapters.database;

import static java.util.stream.Collectors.joining;

import dev.daybook.adapters.io.RowFilter;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

/** As much of a filter as the database can apply without losing a row, as SQL with parameters. */
record WhereClause(String sql, List<WhereClause.Bound> parameters) {
    /** Below what any database allows in one list, and for the depth of one expression. */
    private static final int MOST_TESTS = 500;

    private static final WhereClause NONE = new WhereClause("", List.of());

    record Bound(Object value, RemoteColumn column) {}

    /** {@code columns} are the table's, in the types that they are read as. */
    static WhereClause of(RowFilter filter, Vendor vendor, TableLayout table, List<Column> columns) {
        if (filter instanceof RowFilter.Check check) {
            return of(check, vendor, table, columns.get(check.column()).type());
        }
        boolean isAll = filter instanceof RowFilter.All;
        List<WhereClause> kept = new ArrayList<>();
        int size = 0;
        for (RowFilter part : isAll ? ((RowFilter.All) filter).parts() : ((RowFilter.Any) filter).parts()) {
            WhereClause clause = of(part, vendor, table, columns);
            int added = Math.max(1, clause.parameters().size());
            if (!clause.sql().isEmpty() && size + added <= MOST_TESTS) {
                kept.add(clause);
                size += added;
            } else if (!isAll) {
                return NONE;
            }
        }
        String sql = kept.stream().map(WhereClause::sql).collect(joining(isAll ? " AND " : " OR "));
        return new WhereClause(
                isAll ? sql : "(" + sql + ")",
                kept.stream().flatMap(clause -> clause.parameters().stream()).toList());
    }

    private static WhereClause of(RowFilter.Check check, Vendor vendor, TableLayout table, ColumnType readAs) {
        RemoteColumn column = table.columns().get(check.column());
        if (check.values().isEmpty()) {
            return new WhereClause(
                    table.quoted(column.name()) + (check.kind() == SqlKind.IS_NULL ? " IS NULL" : " IS NOT NULL"),
                    List.of());
        }
        boolean sameOrder = readAs.equals(column.type())
                || (readAs.isExact() && column.type().isExact());
        if (!sameOrder || check.values().size() > MOST_TESTS) {
            return NONE;
        }
        String right = check.kind() == SqlKind.IN
                ? " IN " + placeholders(check.values().size())
                : " " + check.kind().sql + " ?";
        return vendor.compared(table, column, check.kind(), check.values())
                .map(left -> new WhereClause(
                        left + right,
                        check.values().stream()
                                .map(value -> new Bound(value, column))
                                .toList()))
                .orElse(NONE);
    }

    static String placeholders(int count) {
        return "(" + String.join(", ", Collections.nCopies(count, "?")) + ")";
    }

    void bind(PreparedStatement statement, Vendor vendor) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            vendor.bind(
                    statement,
                    i + 1,
                    parameters.get(i).value(),
                    parameters.get(i).column());
        }
    }
}
