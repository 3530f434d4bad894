package dev.daybook.planner.standard;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A lookup or an allocation as a join, after queries that check its matches. */
final class MatchForm {
    private final Queries queries;
    private final Expressions expressions;
    private final Lookup.Match match;
    private final RelNode left;
    private final RelNode right;

    /** The number of the left's own columns, and so the position of its order. */
    private final int width;

    MatchForm(Queries queries, Lookup.Match match, RelNode left, RelNode right) {
        this.queries = queries;
        this.expressions = queries.expressions;
        this.match = match;
        this.left = queries.keep(left);
        this.right = right;
        this.width = Queries.width(left) - 1;
    }

    RelNode lookUp(Lookup lookup) {
        RelNode wanted = queries.filter(left, match.guard());
        wanted = match.required() && Failures.canFail(match.guard()) ? queries.keep(wanted) : wanted;
        RelNode pairs = pairs(wanted);
        RelNode matches = queries.keep(queries.pick(pairs, ImmutableBitSet.range(width, Queries.width(pairs) - 1)));
        if (match.required()) {
            checkCount(wanted, matches, 0, "lookup_missed", expressions::isNull, match::missed);
        }
        checkCount(
                left,
                matches,
                0,
                "lookup_ambiguous",
                count -> expressions.compare(SqlKind.GREATER_THAN, count, queries.integer(1)),
                match::ambiguous);
        Sheet sheet = new Sheet(queries, left);
        sheet.attach(matches, List.of(sheet.last()), List.of(0));
        List<RexNode> values = sheet.first(Queries.width(sheet.node()));
        values.subList(width, width + 2).clear();
        return sheet.finish(values, lookup, sheet.column(width));
    }

    RelNode allocate(Allocation allocation) {
        Allocation.Shares shares = allocation.shares();
        Sheet sheet = new Sheet(queries, pairs(left));
        List<RexNode> values = sheet.first(Queries.width(sheet.node()));
        RexNode rightOrder = values.remove(values.size() - 1);
        List<RexNode> owner = List.of(values.remove(width));
        RexInputRef weight = sheet.add(onPairs(shares.weight()));
        RexInputRef total = sum(sheet, weight, owner);
        RelNode weighed = sheet.kept();
        checkCount(left, weighed, width, "allocation_unmatched", expressions::isNull, shares::unmatched);
        RexNode zero = queries.integer(0);
        RexNode bad = expressions.or(
                List.of(expressions.isNull(weight), expressions.compare(SqlKind.LESS_THAN, weight, zero)));
        check(
                "allocation_bad_weight",
                queries.filter(weighed, bad),
                List.of(weight.getIndex()),
                row -> shares.badWeight(row.get(row.size() - 1), describe(row)));
        check(
                "allocation_zero_total",
                queries.filter(weighed, expressions.compare(SqlKind.EQUALS, total, zero)),
                List.of(),
                row -> shares.zeroTotal(describe(row)));
        for (int column : shares.amounts()) {
            RexNode amount = sheet.column(column);
            ColumnType type = Expressions.typeOf(amount);
            RexNode share = sheet.add(queries.call(FormFunction.SHARE, type, amount, weight, total));
            RexNode remainder = sheet.add(queries.call(
                    FormFunction.SHARE_REMAINDER,
                    ColumnType.decimal(ColumnType.MAX_PRECISION, 0),
                    amount,
                    weight,
                    total));
            RexNode rank = sheet.number(
                    owner,
                    List.of(
                            new RexFieldCollation(remainder, Set.of(SqlKind.DESCENDING, SqlKind.NULLS_LAST)),
                            Sheet.ascending(rightOrder)));
            values.add(queries.call(FormFunction.SHARE_COMPLETED, type, share, amount, sum(sheet, share, owner), rank));
        }
        RexNode order = sheet.number(List.of(), List.of(Sheet.ascending(owner.get(0)), Sheet.ascending(rightOrder)));
        return sheet.finish(values, allocation, order);
    }

    private RexInputRef sum(Sheet sheet, RexNode value, List<RexNode> owner) {
        Measure measure = Measure.of(AggregateFunction.SUM, value, false, owner, sheet, queries);
        return sheet.over(measure.function(), measure.argument(), Sheet.Frame.whole(owner));
    }

    private RelNode pairs(RelNode wanted) {
        return queries.join(wanted, right, JoinRelType.INNER, onPairs(match.condition()));
    }

    /** In a pair, the left's order stands between the two sides. */
    private RexNode onPairs(RexNode expression) {
        return Rewriter.moving(expressions, column -> column < width ? column : column + 1)
                .apply(expression);
    }

    /** Finds the rows whose number of matches, which is NULL for none, is wrong. */
    private void checkCount(
            RelNode rows,
            RelNode matches,
            int owner,
            String label,
            UnaryOperator<RexNode> wrong,
            Function<String, Fault> fault) {
        Sheet sheet = new Sheet(queries, rows);
        RexNode count = sheet.attach(
                queries.aggregate(matches, owner, SqlStdOperatorTable.COUNT, owner), List.of(sheet.last()), List.of(0));
        check(label, queries.filter(sheet.node(), wrong.apply(count)), List.of(), row -> fault.apply(describe(row)));
    }

    /** The query has the key of each offending row, any more columns, and no fewer than one. */
    private void check(
            String label, RelNode offenders, List<Integer> more, Function<List<@Nullable Object>, Fault> fault) {
        List<Integer> shown = ImmutableList.<Integer>builder()
                .addAll(keyColumns())
                .add(width)
                .addAll(more)
                .build();
        queries.add(
                "operation_" + match.site().operation() + "_" + label,
                queries.inOrder(offenders, width, shown),
                new StandardQuery.Check(true, rows -> rows.stream().findFirst().map(fault)));
    }

    private List<Integer> keyColumns() {
        return Terms.columnsOf(match.condition()).get(0, width).asList();
    }

    private String describe(List<@Nullable Object> row) {
        return match.rowsFor(
                Values.describe(Lists.transform(keyColumns(), left.getRowType().getFieldNames()::get), row));
    }
}
