package dev.daybook.diff;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The sums of the numeric columns, keys and system columns aside. */
final class Totals {
    private Totals() {}

    static List<Diff.Total> compare(Queries queries, StoredTable before, StoredTable after, List<String> key) {
        Map<String, Number> old = sums(queries, before, key);
        Map<String, Number> now = sums(queries, after, key);
        Map<String, String> names = new LinkedHashMap<>();
        Stream.concat(after.columns().stream(), before.columns().stream())
                .map(Column::name)
                .forEach(name -> names.putIfAbsent(Column.key(name), name));
        List<Diff.Total> totals = new ArrayList<>();
        names.forEach((column, name) -> {
            Number from = old.get(column);
            Number to = now.get(column);
            if (from != null || to != null) {
                totals.add(new Diff.Total(
                        name,
                        from,
                        to,
                        minus(requireNonNullElse(to, BigDecimal.ZERO), requireNonNullElse(from, BigDecimal.ZERO))));
            }
        });
        return totals;
    }

    private static Number minus(Number left, Number right) {
        if (left instanceof Double || right instanceof Double) {
            return left.doubleValue() - right.doubleValue();
        }
        return Values.toDecimal(left).subtract(Values.toDecimal(right));
    }

    /** By {@link Column#key}, and only where there are numbers. */
    private static Map<String, Number> sums(Queries queries, StoredTable table, List<String> key) {
        Algebra algebra = queries.algebra();
        Expressions expressions = algebra.expressions();
        RelNode all = queries.scan(table);
        List<Column> columns = Algebra.columns(all);
        int deleted = Column.indexOf(columns, SystemColumn.DELETED.columnName());
        RelNode active = deleted < 0
                ? all
                : algebra.filter(all, expressions.not(expressions.isTrue(Algebra.field(all, deleted))));
        List<Integer> summed = IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).type().isNumeric()
                        && SystemColumn.named(columns.get(index).name()).isEmpty()
                        && key.stream().noneMatch(columns.get(index).name()::equalsIgnoreCase))
                .boxed()
                .toList();
        Map<String, Number> sums = new HashMap<>();
        if (!summed.isEmpty()) {
            RelNode numbers = algebra.pick(active, summed);
            List<AggregateCall> calls = IntStream.range(0, summed.size())
                    .mapToObj(index -> queries.sum(numbers, index))
                    .toList();
            List<@Nullable Object> row = queries.first(algebra.aggregate(numbers, ImmutableBitSet.of(), calls), 1)
                    .get(0);
            for (int index = 0; index < summed.size(); index++) {
                if (row.get(index) instanceof Number sum) {
                    sums.put(Column.key(columns.get(summed.get(index)).name()), sum);
                }
            }
        }
        return sums;
    }
}
