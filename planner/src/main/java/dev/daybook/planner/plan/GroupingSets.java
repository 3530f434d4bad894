package dev.daybook.planner.plan;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Several groupings from one pass: each row is paired with each set, and loses the keys which that set lacks. Unless
 * a call is DISTINCT, the rows are first grouped by all keys, so that only those groups are repeated.
 */
final class GroupingSets {
    private final Algebra algebra;
    private final Expressions expressions;
    private final ImmutableBitSet keys;
    private final List<ImmutableBitSet> sets;
    private final Site site;

    GroupingSets(Algebra algebra, ImmutableBitSet keys, List<ImmutableBitSet> sets, Site site) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
        this.keys = keys;
        this.sets = sets;
        this.site = site;
    }

    RelNode aggregate(RelNode input, List<AggregateCall> calls) {
        boolean staged = calls.stream().noneMatch(AggregateCall::isDistinct);
        RelNode rows = algebra.extend(staged ? algebra.aggregate(input, keys, calls) : input, number(1), "$present");
        int present = rows.getRowType().getFieldCount() - 1;
        RelNode pairs = withSets(rows);
        RexNode set = Algebra.field(pairs, present + 1);
        List<RexNode> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int key : keys) {
            RexNode value = Algebra.field(pairs, staged ? values.size() : key);
            values.add(expressions.caseWhen(
                    isAmong(set, each -> each.get(key)), value, expressions.literal(null, Expressions.typeOf(value))));
            names.add(input.getRowType().getFieldNames().get(key));
        }
        values.add(set);
        names.add("$set");
        List<AggregateCall> totals = new ArrayList<>();
        for (AggregateCall call : calls) {
            int argument = staged
                    ? keys.cardinality() + totals.size()
                    : call.getArgList().stream().findFirst().orElse(present);
            totals.add(staged ? total(call, values.size()) : call.withArgList(List.of(values.size())));
            values.add(Algebra.field(pairs, argument));
            names.add("$argument" + totals.size());
        }
        return finish(
                algebra.aggregate(
                        algebra.project(pairs, values, names), ImmutableBitSet.range(keys.cardinality() + 1), totals),
                calls);
    }

    /** The outer join gives the empty set its one group even when there are no rows. */
    private RelNode withSets(RelNode rows) {
        RelNode numbers = algebra.literals(
                List.of(new Column("$set", ColumnType.INTEGER)),
                IntStream.range(0, sets.size())
                        .mapToObj(set -> List.of(number(set)))
                        .toList());
        RelNode pairs = algebra.join(rows, numbers, Joining.Kind.RIGHT, expressions.bool(true), site);
        int width = rows.getRowType().getFieldCount();
        return algebra.filter(
                pairs,
                expressions.or(List.of(
                        expressions.isNotNull(Algebra.field(pairs, width - 1)),
                        isAmong(Algebra.field(pairs, width), ImmutableBitSet::isEmpty))));
    }

    private AggregateCall total(AggregateCall call, int argument) {
        AggregateOperator operator = (AggregateOperator) call.getAggregation();
        AggregateFunction function =
                operator.function() == AggregateFunction.COUNT ? AggregateFunction.SUM : operator.function();
        Column result =
                new Column(String.valueOf(call.getName()), function.resultType(CalciteTypes.of(call.getType())));
        return algebra.aggregateCall(function, false, List.of(argument), result, operator.site());
    }

    private RelNode finish(RelNode groups, List<AggregateCall> calls) {
        int set = keys.cardinality();
        List<RexNode> values = new ArrayList<>();
        IntStream.range(0, set).forEach(key -> values.add(Algebra.field(groups, key)));
        for (AggregateCall call : calls) {
            RexNode value = Algebra.field(groups, values.size() + 1);
            boolean counts = ((AggregateOperator) call.getAggregation()).function() == AggregateFunction.COUNT;
            values.add(
                    counts
                            ? expressions.coalesce(
                                    List.of(expressions.cast(value, ColumnType.INTEGER, site), number(0)))
                            : value);
        }
        values.add(Algebra.field(groups, set));
        List<String> names = new ArrayList<>(groups.getRowType().getFieldNames());
        names.add(names.remove(set));
        return algebra.project(groups, values, names);
    }

    RexNode grouping(RexNode set, List<Integer> arguments) {
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> masks = new ArrayList<>();
        for (ImmutableBitSet each : sets) {
            long mask = 0;
            for (int argument : arguments) {
                mask = mask * 2 + (each.get(argument) ? 0 : 1);
            }
            conditions.add(expressions.compare(SqlKind.EQUALS, set, number(masks.size())));
            masks.add(number(mask));
        }
        return sets.size() == 1 ? masks.get(0) : expressions.caseWhen(conditions.subList(0, sets.size() - 1), masks);
    }

    private RexNode isAmong(RexNode set, Predicate<ImmutableBitSet> wanted) {
        return expressions.or(IntStream.range(0, sets.size())
                .filter(index -> wanted.test(sets.get(index)))
                .mapToObj(index -> expressions.compare(SqlKind.EQUALS, set, number(index)))
                .toList());
    }

    private RexLiteral number(long value) {
        return expressions.literal(value, ColumnType.INTEGER);
    }
}
