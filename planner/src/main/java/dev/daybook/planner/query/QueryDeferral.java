package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.DaybookException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSampleSpec;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Copies a parsed query for Calcite's validator, clause by clause: finds its tables, defers its expressions, and refuses by
 * name what has no plan.
 */
final class QueryDeferral {
    private static final Set<JoinType> JOINS =
            EnumSet.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL, JoinType.CROSS, JoinType.COMMA);

    private final SqlText text;
    private final DeferredOperators operators;
    private final QuerySchema schema;

    private final WithDeferral withs;
    private final Reshaping reshaping;
    private int queries;

    QueryDeferral(SqlText text, DeferredOperators operators, QuerySchema schema) {
        this.text = text;
        this.operators = operators;
        this.schema = schema;
        this.withs = new WithDeferral(text, operators, this::query);
        this.reshaping = new Reshaping(text);
    }

    SqlNode query(SqlNode node) {
        UntypedConverter.checkCount(++queries, node, text);
        SqlCall call = (SqlCall) node;
        return switch (call.getKind()) {
            case SELECT -> select((SqlSelect) call);
            case ORDER_BY -> ordered((SqlOrderBy) call);
            case WITH -> withs.with((SqlWith) call, this::query);
            case UNION, INTERSECT, EXCEPT -> copy(call, this::query);
            case EXPLICIT_TABLE -> copy(call, name -> table((SqlIdentifier) name));
            case VALUES -> copy(call, row -> copy((SqlCall) row, values(List.of())::value));
            default -> throw unsupported(call, call.getOperator().getName());
        };
    }

    private SqlSelect select(SqlSelect select) {
        if (select.isKeywordPresent(SqlSelectKeyword.STREAM)) {
            throw unsupported(select, "STREAM");
        }
        SqlNode from = select.getFrom() == null ? null : from(select.getFrom());
        ValueDeferral values = values(select.getWindowList());
        return new SqlSelect(
                select.getParserPosition(),
                (SqlNodeList) select.getOperandList().get(0),
                each(select.getSelectList(), item -> item(item, values)),
                from,
                values.condition(select.getWhere()),
                select.getGroup() == null ? null : each(select.getGroup(), key -> groupKey(key, values)),
                values.condition(select.getHaving()),
                null,
                values.condition(select.getQualify()),
                null,
                null,
                null,
                null);
    }

    private SqlNode item(SqlNode item, ValueDeferral values) {
        if (item instanceof SqlStarReplace) {
            throw unsupported(item, "* REPLACE");
        }
        if (isStar(item)) {
            return item;
        }
        return item.getKind() == SqlKind.AS ? aliased((SqlCall) item, values::value) : values.value(item);
    }

    private SqlNode groupKey(SqlNode key, ValueDeferral values) {
        // Tableau groups by a fraction, which is a constant, to have no row where there is nothing to total.
        if (key instanceof SqlNodeList || (key instanceof SqlNumericLiteral number && number.isInteger())) {
            return ordinal(key);
        }
        return switch (key.getKind()) {
            case ROLLUP, CUBE, GROUPING_SETS, GROUP_BY_DISTINCT, ROW ->
                copy((SqlCall) key, part -> groupKey(part, values));
            default -> values.value(key);
        };
    }

    /** The keys see the WITH names and the windows of the query that they order. */
    private SqlNode ordered(SqlOrderBy order) {
        return order.query instanceof SqlWith with
                ? withs.with(with, body -> ordered(order, body))
                : ordered(order, order.query);
    }

    private SqlNode ordered(SqlOrderBy order, SqlNode written) {
        SqlNode query = query(written);
        ValueDeferral values = values(written instanceof SqlSelect select ? select.getWindowList() : List.of());

        if (query instanceof SqlOrderBy || query instanceof SqlWith) {
            // Calcite would merge the two orders, and lose the inner LIMIT.
            query = Selects.all(query, null);
        }
        return new SqlOrderBy(
                order.getParserPosition(),
                query,
                each(order.orderList, key -> sortKey(key, values)),
                order.offset == null ? null : values.value(order.offset),
                order.fetch == null ? null : values.value(order.fetch));
    }

    private SqlNode sortKey(SqlNode key, ValueDeferral values) {
        if (key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            return copy((SqlCall) key, inner -> sortKey(inner, values));
        }
        return key instanceof SqlNumericLiteral ? ordinal(key) : values.value(key);
    }

    private static boolean isStar(SqlNode item) {
        return item instanceof SqlStarExclude || (item instanceof SqlIdentifier name && name.isStar());
    }

    private SqlNode ordinal(SqlNode key) {
        if (key instanceof SqlNumericLiteral number
                && !requireNonNull(number.toValue()).matches("[1-9]\\d{0,8}")) {
            throw text.invalid(key, "uses " + number.toValue() + " as the position of a column", "the first is 1");
        }
        return key;
    }

    private SqlNode from(SqlNode node) {
        if (node instanceof SqlIdentifier name) {
            return table(name);
        }
        SqlCall call = (SqlCall) node;
        return switch (call.getKind()) {
            case AS ->
                call.operand(0).getKind() == SqlKind.UNNEST
                        ? from(reshaping.unnest(
                                call.operand(0),
                                Selects.aliasOf(call),
                                SqlIdentifier.simpleNames(Util.skip(call.getOperandList(), 2))))
                        : aliased(call, this::from);
            case UNNEST -> from(reshaping.unnest(call, "unnest", List.of()));
            case LATERAL -> call.operand(0).isA(SqlKind.QUERY) ? copy(call, this::query) : from(call.operand(0));
            case JOIN -> call instanceof SqlAsofJoin join ? asOf(join) : join((SqlJoin) call);
            case PIVOT -> pivot((SqlPivot) call);
            case UNPIVOT -> select(reshaping.unpivot((SqlUnpivot) call));
            case TABLESAMPLE -> sample(call);
            case COLLECTION_TABLE -> schema.addPipeline(call.operand(0));
            default -> query(call);
        };
    }

    private SqlNode table(SqlIdentifier name) {
        if (!withs.gives(name)) {
            schema.addTable(name);
        }
        return SqlNode.clone(name);
    }

    private SqlNode pivot(SqlPivot pivot) {
        SqlSelect select = select(reshaping.pivot(pivot));
        select.setWhere(
                operators.call(new Meaning.Pivot(Reshaping.namesIn(pivot)), pivot.getParserPosition(), List.of()));
        return select;
    }

    private SqlNode sample(SqlCall call) {
        if (!(SqlLiteral.sampleValue(call.operand(1)) instanceof SqlSampleSpec.SqlTableSampleSpec sample)) {
            throw unsupported(call, "TABLESAMPLE SUBSTITUTE");
        }
        SqlNode table = from(call.operand(0));
        Meaning mark = new Sampling(sample.sampleRate.doubleValue(), sample.getRepeatableSeed());
        return Selects.as(
                Selects.all(table, operators.call(mark, call.getParserPosition(), List.of())), Selects.aliasOf(table));
    }

    private SqlNode asOf(SqlAsofJoin join) {
        SqlNode match = join.getMatchCondition();
        if (!match.isA(SqlKind.ORDER_COMPARISON)) {
            throw text.invalid(match, "has a MATCH_CONDITION other than one of <, <=, > and >=", "");
        }
        SqlParserPos position = join.getParserPosition();
        SqlNode left = from(join.getLeft());
        SqlNode right = from(join.getRight());
        ValueDeferral values = values(List.of());
        List<SqlNode> operands = new ArrayList<>(values.values(((SqlCall) match).getOperandList()));
        operands.add(requireNonNull(values.condition(join.getCondition())));
        return new SqlJoin(
                position,
                left,
                join.isNaturalNode(),
                (join.getJoinType() == JoinType.LEFT_ASOF ? JoinType.LEFT : JoinType.INNER).symbol(position),
                right,
                join.getConditionTypeNode(),
                operators.call(new Meaning.Closest(match.getKind(), match.getParserPosition()), position, operands));
    }

    private SqlNode join(SqlJoin join) {
        if (!JOINS.contains(join.getJoinType())) {
            throw unsupported(
                    join, join.getJoinType().name().replace("_JOIN", "").replace('_', ' ') + " JOIN");
        }
        SqlJoin comma = lastComma(join);
        // The parser reads "a, b JOIN c" from left to right, but a comma binds last. It matters only for these joins.
        if (comma != null
                && join.getJoinType() != JoinType.COMMA
                && !SqlUtil.stripAs(join.getRight()).isA(Set.of(SqlKind.LATERAL, SqlKind.UNNEST))
                && (join.getJoinType().generatesNullsOnLeft()
                        || join.getConditionType() == JoinConditionType.USING
                        || join.isNatural())) {
            return join(rebuilt(comma, comma.getLeft(), afterLastComma(join), null));
        }
        SqlNode left = from(join.getLeft());
        SqlNode right = from(join.getRight());
        SqlNode condition = join.getCondition();
        return rebuilt(
                join,
                left,
                right,
                join.getConditionType() == JoinConditionType.ON
                        ? values(List.of()).condition(condition)
                        : condition);
    }

    private static @Nullable SqlJoin lastComma(SqlNode from) {
        return from instanceof SqlJoin join && !(join instanceof SqlAsofJoin)
                ? (join.getJoinType() == JoinType.COMMA ? join : lastComma(join.getLeft()))
                : null;
    }

    private static SqlNode afterLastComma(SqlJoin join) {
        return join.getJoinType() == JoinType.COMMA
                ? join.getRight()
                : rebuilt(join, afterLastComma((SqlJoin) join.getLeft()), join.getRight(), join.getCondition());
    }

    private static SqlJoin rebuilt(SqlJoin join, SqlNode left, SqlNode right, @Nullable SqlNode condition) {
        return new SqlJoin(
                join.getParserPosition(),
                left,
                join.isNaturalNode(),
                join.getJoinTypeNode(),
                right,
                join.getConditionTypeNode(),
                condition);
    }

    private ValueDeferral values(List<SqlNode> windows) {
        return new ValueDeferral(text, operators, schema::isColumn, new NamedWindows(text, windows), this::query);
    }

    private SqlNode aliased(SqlCall as, UnaryOperator<SqlNode> deferral) {
        List<SqlNode> operands = new ArrayList<>(as.getOperandList());
        operands.set(0, deferral.apply(operands.get(0)));
        operands.subList(1, operands.size()).forEach(alias -> schema.noteAlias(((SqlIdentifier) alias).getSimple()));
        return new SqlBasicCall(as.getOperator(), operands, as.getParserPosition());
    }

    private static SqlNode copy(SqlCall call, UnaryOperator<SqlNode> deferral) {
        return new SqlBasicCall(
                call.getOperator(), call.getOperandList().stream().map(deferral).toList(), call.getParserPosition());
    }

    private static SqlNodeList each(SqlNodeList list, UnaryOperator<SqlNode> deferral) {
        return new SqlNodeList(list.stream().map(deferral).toList(), list.getParserPosition());
    }

    private DaybookException unsupported(SqlNode node, String feature) {
        return text.invalid(node, "uses " + feature + ", which is not supported", "");
    }
}
