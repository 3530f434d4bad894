package dev.daybook.engine.expression;

import static dev.daybook.engine.expression.Fixtures.EXPRESSIONS;
import static dev.daybook.engine.expression.Fixtures.boxed;
import static dev.daybook.engine.expression.RandomExpressions.COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

/** Batches against {@link RowEvaluator}. Set {@code -Dseeds} for a longer search. */
class RowAgreementTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1500);
    private static final int BATCHES = 5;

    @Test
    void projectionsGiveTheValuesAndErrorsOfSingleRows() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = randomOf(seed);
            RandomExpressions source = new RandomExpressions(EXPRESSIONS, random);
            List<RexNode> expressions = Stream.generate(() -> source.any(1 + random.nextInt(4)))
                    .limit(1L + random.nextInt(3))
                    .toList();
            Projection projection = new Projection(expressions);
            RandomBatches batches = new RandomBatches(random, COLUMNS);
            List<Runnable> checks = new ArrayList<>();
            for (int i = 0; i < BATCHES; i++) {
                checks.add(project(projection, expressions, batches.next(), seed));
            }
            // Checking last also shows that no batch disturbed the results of an earlier one.
            checks.forEach(Runnable::run);
        }
    }

    @Test
    void conditionsSelectTheRowsAndRaiseTheErrorsOfSingleRows() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = randomOf(-1 - seed);
            RexNode expression =
                    new RandomExpressions(EXPRESSIONS, random).like(ColumnType.BOOLEAN, 1 + random.nextInt(5));
            Condition condition = new Condition(expression);
            RandomBatches batches = new RandomBatches(random, COLUMNS);
            for (int i = 0; i < BATCHES; i++) {
                Batch batch = batches.next();
                Object expected = orFaults(() -> IntStream.range(0, batch.size())
                        .filter(row -> RowEvaluator.isTrue(expression, rowOf(batch, row)))
                        .toArray());
                assertThat(orFaults(() -> condition.select(batch)))
                        .as("seed %s: %s", seed, expression)
                        .isEqualTo(expected);
            }
        }
    }

    private static Runnable project(Projection projection, List<RexNode> expressions, Batch batch, int seed) {
        Object expected = orFaults(() -> byRows(expressions, batch));
        List<List<Object>> before = columnsOf(batch, COLUMNS);
        Object outcome = orFaults(() -> projection.apply(batch));
        return () -> {
            List<ColumnType> types = Lists.transform(expressions, Expressions::typeOf);
            assertThat(outcome instanceof Batch result ? columnsOf(result, types) : outcome)
                    .as("seed %s: %s", seed, expressions)
                    .isEqualTo(expected);
            assertThat(columnsOf(batch, COLUMNS)).isEqualTo(before);
        };
    }

    private static List<List<Object>> byRows(List<RexNode> expressions, Batch batch) {
        List<List<Object>> columns = new ArrayList<>();
        SortedMap<Integer, DaybookException> failures = new TreeMap<>();
        for (RexNode expression : expressions) {
            List<Object> column = new ArrayList<>();
            try {
                while (column.size() < batch.size()) {
                    column.add(RowEvaluator.evaluate(expression, rowOf(batch, column.size())));
                }
            } catch (DaybookException e) {
                failures.putIfAbsent(e.faults().get(0).operation() * batch.size() + column.size(), e);
            }
            columns.add(column);
        }
        if (!failures.isEmpty()) {
            throw failures.get(failures.firstKey());
        }
        return columns;
    }

    private static List<List<Object>> columnsOf(Batch batch, List<ColumnType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(column -> boxed(batch.column(column), types.get(column)))
                .toList();
    }

    private static IntFunction<Object> rowOf(Batch batch, int row) {
        return column -> Boxing.get(batch.column(column), COLUMNS.get(column), row);
    }

    private static Object orFaults(Supplier<Object> work) {
        try {
            return work.get();
        } catch (DaybookException e) {
            return e.faults();
        }
    }

    /** Neighbouring seeds would otherwise begin with the same choices. */
    private static Random randomOf(int seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }
}
