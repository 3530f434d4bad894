package dev.daybook.planner.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlUnnestOperator;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Rewrites PIVOT, UNPIVOT and UNNEST as plain queries. */
final class Reshaping {
    private static final String CHOICE = "$choice";

    private final SqlText text;

    Reshaping(SqlText text) {
        this.text = text;
    }

    /** A filtered aggregate for each value. The keys are left out: they are the columns that are not {@link #namesIn} it. */
    SqlSelect pivot(SqlPivot pivot) {
        SqlParserPos position = pivot.getParserPosition();
        List<SqlNode> items = new ArrayList<>();
        for (SqlNode entry : pivot.inList) {
            SqlNode written = SqlUtil.stripAs(entry);
            List<SqlNode> values = written instanceof SqlNodeList list ? list : List.of(written);
            checkCount(entry, values, pivot.axisList);
            SqlNode matches = Selects.chain(
                    SqlStdOperatorTable.AND,
                    position,
                    IntStream.range(0, values.size())
                            .mapToObj(axis -> Selects.call(
                                    SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                                    position,
                                    pivot.axisList.get(axis),
                                    values.get(axis)))
                            .toList());
            String name = entry.getKind() == SqlKind.AS ? Selects.aliasOf(entry) : label(values);
            pivot.forEachAgg((alias, total) -> {
                if (alias == null && pivot.aggList.size() > 1) {
                    throw text.invalid(
                            total, "has several aggregates in a PIVOT, and one has no name", "add AS and a name");
                }
                items.add(Selects.as(
                        Selects.call(SqlStdOperatorTable.FILTER, total.getParserPosition(), total, matches),
                        alias == null ? name : name + "_" + alias));
            });
        }
        SqlSelect select = Selects.of(position, items, pivot.query, null);
        select.setGroupBy(new SqlNodeList(position));
        return select;
    }

    /** The {@link Column#key}s of the columns that a pivot spreads or aggregates. */
    static Set<String> namesIn(SqlPivot pivot) {
        Set<String> names = new HashSet<>();
        SqlBasicVisitor<@Nullable Void> collector = new SqlBasicVisitor<>() {
            @Override
            public @Nullable Void visit(SqlIdentifier name) {
                names.add(Column.key(Util.last(name.names)));
                return null;
            }
        };
        pivot.axisList.accept(collector);
        pivot.forEachAgg((alias, total) -> total.accept(collector));
        return names;
    }

    /** Each row once for every entry of the list, with a CASE that picks that entry's labels and values. */
    SqlSelect unpivot(SqlUnpivot unpivot) {
        SqlParserPos position = unpivot.getParserPosition();
        List<SqlNode> added = ImmutableList.copyOf(Iterables.concat(unpivot.axisList, unpivot.measureList));
        Map<String, SqlNode> consumed = new LinkedHashMap<>(Map.of(CHOICE, new SqlIdentifier(CHOICE, position)));
        List<List<SqlNode>> entries = new ArrayList<>();
        unpivot.forEachNameValues((columns, written) -> {
            List<SqlNode> labels = written != null
                    ? written
                    : Collections.nCopies(
                            unpivot.axisList.size(), SqlLiteral.createCharString(label(columns), position));
            checkCount(columns, columns, unpivot.measureList);
            checkCount(columns, labels, unpivot.axisList);
            entries.add(ImmutableList.copyOf(Iterables.concat(labels, columns)));
            columns.forEach(column -> consumed.put(Column.key(column.toString()), SqlNode.clone(column)));
        });
        List<SqlNode> items = new ArrayList<>(List.of(new SqlStarExclude(
                position, SqlIdentifier.star(position), new SqlNodeList(consumed.values(), position))));
        for (int column = 0; column < added.size(); column++) {
            items.add(Selects.as(chosen(entries, column, position), Selects.aliasOf(added.get(column))));
        }
        SqlNode choices = Selects.values(
                position,
                IntStream.range(0, entries.size())
                        .mapToObj(entry -> List.of(Selects.number(entry, position)))
                        .toList());
        SqlNode pairs = new SqlJoin(
                position,
                unpivot.query,
                SqlLiteral.createBoolean(false, position),
                JoinType.CROSS.symbol(position),
                Selects.as(choices, CHOICE + "s", List.of(CHOICE)),
                JoinConditionType.NONE.symbol(position),
                null);
        SqlNode hasValue = Selects.chain(
                SqlStdOperatorTable.OR,
                position,
                unpivot.measureList.stream()
                        .map(measure -> Selects.call(SqlStdOperatorTable.IS_NOT_NULL, position, measure))
                        .toList());
        return Selects.all(Selects.of(position, items, pairs, null), unpivot.includeNulls ? null : hasValue);
    }

    private static SqlNode chosen(List<List<SqlNode>> entries, int column, SqlParserPos position) {
        SqlNodeList conditions = new SqlNodeList(position);
        SqlNodeList values = new SqlNodeList(position);
        for (List<SqlNode> entry : entries) {
            conditions.add(Selects.call(
                    SqlStdOperatorTable.EQUALS,
                    position,
                    new SqlIdentifier(CHOICE, position),
                    Selects.number(conditions.size(), position)));
            values.add(entry.get(column));
        }
        return new SqlCase(position, null, conditions, values, SqlLiteral.createNull(position));
    }

    /** Lateral VALUES. {@code columns} is empty if none are named. */
    SqlNode unnest(SqlCall unnest, String alias, List<String> columns) {
        SqlParserPos position = unnest.getParserPosition();
        List<List<SqlNode>> rows = new ArrayList<>();
        for (int column = 0; column < unnest.operandCount(); column++) {
            SqlNode list = unnest.operand(column);
            if (list.getKind() != SqlKind.ARRAY_VALUE_CONSTRUCTOR || ((SqlCall) list).operandCount() == 0) {
                throw text.invalid(list, "uses UNNEST on other than listed values", "write UNNEST(ARRAY[a, b, c])");
            }
            List<SqlNode> values = ((SqlCall) list).getOperandList();
            while (rows.size() < values.size()) {
                rows.add(new ArrayList<>(Collections.nCopies(unnest.operandCount(), SqlLiteral.createNull(position))));
            }
            for (int row = 0; row < values.size(); row++) {
                rows.get(row).set(column, values.get(row));
            }
        }
        List<String> names = new ArrayList<>(Collections.nCopies(unnest.operandCount(), alias));
        if (((SqlUnnestOperator) unnest.getOperator()).withOrdinality) {
            IntStream.range(0, rows.size()).forEach(row -> rows.get(row).add(Selects.number(row + 1, position)));
            names.add("ordinality");
        }
        SqlNode values = Selects.as(
                Selects.values(position, rows),
                alias,
                columns.isEmpty() ? SqlValidatorUtil.uniquify(names, false) : columns);
        return Selects.as(Selects.call(SqlStdOperatorTable.LATERAL, position, Selects.all(values, null)), alias);
    }

    private void checkCount(SqlNode entry, List<SqlNode> given, List<SqlNode> expected) {
        if (given.size() != expected.size()) {
            throw text.invalid(entry, "lists " + given.size() + " where it needs " + expected.size(), "");
        }
    }

    private static String label(List<SqlNode> values) {
        return values.stream()
                .map(value -> value instanceof SqlLiteral literal
                        ? requireNonNullElse(literal.toValue(), "NULL")
                        : value.toString())
                .collect(joining("_"));
    }
}
