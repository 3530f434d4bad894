package dev.daybook.engine.convention;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.ResultStream;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Makes tables, and runs logical plans over them. */
final class Queries {
    static final Site SITE = new Site(0, "the query", new Text("sql", "x", new Location("query", 1)));
    static final ColumnType WIDE = ColumnType.decimal(38, 2);
    static final List<ColumnType> KEY_TYPES =
            List.of(ColumnType.INTEGER, ColumnType.STRING, WIDE, ColumnType.DOUBLE, ColumnType.DATE);

    final Algebra algebra = new Algebra();
    final Expressions expressions = algebra.expressions();

    /** About one value in eight is NULL, and the others are among {@code distinct} for each column. */
    static MemoryTable randomTable(Random random, List<ColumnType> types, int size, int distinct, int splitRows) {
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            rows.add(types.stream()
                    .map(type -> random.nextInt(8) == 0 ? null : value(type, random.nextInt(distinct)))
                    .toList());
        }
        return new MemoryTable(types, rows, splitRows);
    }

    /** The numbers from 0 in each of two columns. */
    static MemoryTable numbers(int size, int splitRows) {
        return new MemoryTable(
                List.of(ColumnType.INTEGER, ColumnType.INTEGER),
                LongStream.range(0, size)
                        .mapToObj(row -> List.<Object>of(row, row))
                        .toList(),
                splitRows);
    }

    private static Object value(ColumnType type, int number) {
        return switch (type.kind()) {
            case STRING -> number == 0 ? "" : "a shared start é" + number;
            case DECIMAL -> BigDecimal.valueOf(number - 2L, 2).multiply(BigDecimal.TEN.pow(number % 11 == 5 ? 22 : 0));
            case DOUBLE -> number == 0 ? Double.NaN : number / 4.0 - 1;
            case BOOLEAN -> number % 3 == 0;
            case DATE -> LocalDate.ofEpochDay(number - 3L);
            default -> Long.valueOf(number % 13 == 7 ? Long.MAX_VALUE - number : number - 3L);
        };
    }

    RelNode scan(MemoryTable table) {
        return algebra.scan(table, SITE);
    }

    RexNode equal(RexNode left, RexNode right) {
        return expressions.compare(SqlKind.EQUALS, left, right);
    }

    RexNode integer(int column) {
        return expressions.ref(column, ColumnType.INTEGER);
    }

    AggregateCall call(AggregateFunction function, boolean distinct, RelNode input, int column) {
        ColumnType type = function.resultType(Algebra.columns(input).get(column).type());
        return algebra.aggregateCall(
                function, distinct, List.of(column), new Column(function.name() + column + distinct, type), SITE);
    }

    ResultStream start(RelNode query, Memory.Budget budget, Tree... shared) {
        Plan plan = new Plan(
                ImmutableList.<Tree>builder()
                        .add(shared)
                        .add(Tree.returning(query))
                        .build(),
                List.of());
        return ResultStream.start(
                sink -> ColumnarPlans.dataflow(ColumnarPlans.convert(plan, expressions), budget, (tree, flow) -> sink),
                3);
    }

    List<List<Object>> rows(RelNode query, Tree... shared) {
        return read(start(query, Memory.Budget.HEAP, shared), query);
    }

    static List<List<Object>> read(ResultStream stream, RelNode query) {
        List<Column> columns = Algebra.columns(query);
        List<List<Object>> rows = new ArrayList<>();
        try (stream) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (Column column : columns) {
                        values.add(Boxing.get(batch.column(values.size()), column.type(), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    /** Compares in any order, and quickly. */
    static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected, String description) {
        Multiset<List<Object>> got = HashMultiset.create(actual);
        Multiset<List<Object>> wanted = HashMultiset.create(expected);
        assertThat(Iterables.limit(Multisets.difference(got, wanted), 5))
                .as("surplus in " + description)
                .isEmpty();
        assertThat(Iterables.limit(Multisets.difference(wanted, got), 5))
                .as("missing in " + description)
                .isEmpty();
    }
}
