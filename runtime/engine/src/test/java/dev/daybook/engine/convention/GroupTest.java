package dev.daybook.engine.convention;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest {
    private static final List<ColumnType> TYPES = List.of(
            ColumnType.INTEGER,
            ColumnType.STRING,
            Queries.WIDE,
            ColumnType.DATE,
            ColumnType.DOUBLE,
            ColumnType.BOOLEAN);

    private final Queries queries = new Queries();
    private final Algebra algebra = queries.algebra;

    @ParameterizedTest
    @CsvSource({"0, 5", "300, 5", "100000, 3000", "100000, 100000"})
    void groupsAgreeWithARowByRowReference(int size, int distinct) {
        MemoryTable table = Queries.randomTable(new Random(size + distinct), TYPES, size, distinct, 35_001);
        RelNode rows = queries.scan(table);
        for (ImmutableBitSet keys : List.of(ImmutableBitSet.of(), ImmutableBitSet.of(1), ImmutableBitSet.of(0, 1, 3))) {
            List<AggregateCall> calls = calls(rows, true);
            Queries.assertSameRows(
                    queries.rows(algebra.aggregate(rows, keys, calls)),
                    reference(table, keys, keys, calls),
                    "keys " + keys);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, false", "0, true", "500, false", "500, true"})
    void groupingSetsAreTheUnionOfTheirGroupings(int size, boolean distinct) {
        MemoryTable table = Queries.randomTable(new Random(1), TYPES, size, 6, 100);
        RelNode rows = queries.scan(table);
        ImmutableBitSet keys = ImmutableBitSet.of(1, 3);
        List<ImmutableBitSet> sets = List.of(keys, ImmutableBitSet.of(3), ImmutableBitSet.of(), ImmutableBitSet.of(3));
        List<AggregateCall> calls = calls(rows, distinct);
        RelNode groups = algebra.groupingSets(rows, keys, sets, calls, Queries.SITE);
        int set = 2 + calls.size();
        List<List<Object>> expected = new ArrayList<>();
        for (int index = 0; index < sets.size(); index++) {
            for (List<Object> row : reference(table, keys, sets.get(index), calls)) {
                row.addAll(List.of((long) index, List.of(0L, 2L, 3L, 2L).get(index)));
                expected.add(row);
            }
        }
        RexNode mask = algebra.grouping(Algebra.field(groups, set), sets, List.of(1, 3), Queries.SITE);
        Queries.assertSameRows(queries.rows(algebra.extend(groups, mask, "mask")), expected, "the sets");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void intersectAndExceptCountDuplicatesOnlyWithAll(boolean all) {
        List<ColumnType> types = TYPES.subList(0, 2);
        MemoryTable left = Queries.randomTable(new Random(1), types, 120, 7, 50);
        MemoryTable right = Queries.randomTable(new Random(2), types, 70, 7, 50);
        Multiset<List<Object>> lefts = HashMultiset.create(all ? left.rows() : new HashSet<>(left.rows()));
        Multiset<List<Object>> rights = HashMultiset.create(right.rows());
        Queries.assertSameRows(
                queries.rows(algebra.intersect(queries.scan(left), queries.scan(right), all, Queries.SITE)),
                List.copyOf(Multisets.intersection(lefts, rights)),
                "INTERSECT");
        Queries.assertSameRows(
                queries.rows(algebra.except(queries.scan(left), queries.scan(right), all, Queries.SITE)),
                List.copyOf(Multisets.difference(lefts, rights)),
                "EXCEPT");
    }

    @Test
    void totalsOfFewGroupsStayExactPastALong() {
        MemoryTable table = new MemoryTable(
                List.of(ColumnType.INTEGER, ColumnType.INTEGER),
                LongStream.range(0, 9000)
                        .mapToObj(row -> List.<Object>of(row % 2, row < 4096 ? -1 : Long.MAX_VALUE / 100))
                        .toList(),
                9000);
        RelNode rows = queries.scan(table);
        List<AggregateCall> calls = List.of(queries.call(AggregateFunction.SUM, false, rows, 1));
        for (ImmutableBitSet keys : List.of(ImmutableBitSet.of(), ImmutableBitSet.of(0))) {
            Queries.assertSameRows(
                    queries.rows(algebra.aggregate(rows, keys, calls)),
                    reference(table, keys, keys, calls),
                    "keys " + keys);
        }
    }

    private List<AggregateCall> calls(RelNode rows, boolean distinct) {
        return List.of(
                queries.call(AggregateFunction.SUM, false, rows, 0),
                queries.call(AggregateFunction.SUM, distinct, rows, 2),
                queries.call(AggregateFunction.COUNT, distinct, rows, 1),
                queries.call(AggregateFunction.MIN, false, rows, 1),
                queries.call(AggregateFunction.MIN, false, rows, 4),
                queries.call(AggregateFunction.MAX, false, rows, 4),
                queries.call(AggregateFunction.MAX, false, rows, 5),
                queries.call(AggregateFunction.MAX, false, rows, 2));
    }

    /** Keys that the set lacks are NULL. */
    private static List<List<Object>> reference(
            MemoryTable table, ImmutableBitSet keys, ImmutableBitSet set, List<AggregateCall> calls) {
        Function<List<Object>, List<Object>> keyOf = row -> keys.asList().stream()
                .map(key -> set.get(key) ? row.get(key) : null)
                .toList();
        Map<List<Object>, List<List<Object>>> groups =
                new HashMap<>(table.rows().stream().collect(Collectors.groupingBy(keyOf)));
        if (set.isEmpty()) {
            groups.putIfAbsent(keyOf.apply(List.of()), List.of());
        }
        List<List<Object>> result = new ArrayList<>();
        groups.forEach((key, rows) -> {
            List<Object> values = new ArrayList<>(key);
            calls.forEach(call -> values.add(aggregate(call, rows)));
            result.add(values);
        });
        return result;
    }

    private static Object aggregate(AggregateCall call, List<List<Object>> rows) {
        Stream<Object> all =
                rows.stream().map(row -> row.get(call.getArgList().get(0))).filter(Objects::nonNull);
        Stream<Object> values = call.isDistinct() ? all.distinct() : all;
        return switch (((AggregateOperator) call.getAggregation()).function()) {
            case COUNT -> values.count();
            case SUM -> values.map(Values::toDecimal).reduce(BigDecimal::add).orElse(null);
            case MIN -> values.min(Values::compare).orElse(null);
            case MAX -> values.max(Values::compare).orElse(null);
            case LISTAGG -> throw new IllegalArgumentException("its argument needs a window");
        };
    }
}
