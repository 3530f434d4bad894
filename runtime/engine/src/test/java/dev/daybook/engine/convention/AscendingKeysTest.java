package dev.daybook.engine.convention;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text keys that come in order are not hashed, until one comes that is out of order. */
class AscendingKeysTest {
    private static final List<String> PREFIXES = List.of("", "JE-20", "journal é/", "a prefix of more than two words ");

    private final Queries queries = new Queries();
    private final Algebra algebra = queries.algebra;

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void groupsAreTheSameWhereverTheOrderBreaks(int seed) {
        MemoryTable table = journals(new Random(seed), seed, seed % 6 == 0 ? 140_000 : 9000);
        RelNode rows = queries.scan(table);

        Queries.assertSameRows(
                queries.rows(algebra.aggregate(
                        rows, ImmutableBitSet.of(0), List.of(queries.call(AggregateFunction.COUNT, false, rows, 1)))),
                keys(table).entrySet().stream()
                        .map(key -> Arrays.asList(key.getElement().orElse(null), (long) key.getCount()))
                        .toList(),
                "seed " + seed);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void joinsAreTheSameWhereverTheOrderBreaks(int seed) {
        Random random = new Random(seed);
        MemoryTable left = journals(random, seed, 9000);
        MemoryTable right = journals(random, seed, 1 + random.nextInt(12_000));
        Multiset<Optional<Object>> held = keys(right);
        RelNode joined = algebra.join(
                queries.scan(left),
                algebra.narrow(queries.scan(right), ImmutableBitSet.of(0)),
                Joining.Kind.LEFT,
                queries.equal(
                        queries.expressions.ref(0, ColumnType.STRING), queries.expressions.ref(2, ColumnType.STRING)),
                Queries.SITE);

        List<List<Object>> expected = new ArrayList<>();
        for (List<Object> row : left.rows()) {
            int matches = row.get(0) == null ? 0 : held.count(Optional.of(row.get(0)));
            expected.addAll(Collections.nCopies(
                    Math.max(1, matches), Arrays.asList(row.get(0), row.get(1), matches == 0 ? null : row.get(0))));
        }
        Queries.assertSameRows(queries.rows(joined), expected, "seed " + seed);
    }

    /** Numbers with repeats and gaps. In half of the tables, one row is NULL or has an earlier number. */
    private static MemoryTable journals(Random random, int seed, int size) {
        String prefix = PREFIXES.get(seed % PREFIXES.size());
        int stray = random.nextBoolean() ? random.nextInt(size) : -1;
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0, number = 1; row < size; row++) {
            number += random.nextInt(200) == 0 ? random.nextInt(500) : random.nextInt(3);
            String key =
                    row != stray ? prefix + number : random.nextInt(3) == 0 ? null : prefix + random.nextInt(number);
            rows.add(Arrays.asList(key, (long) row));
        }
        return new MemoryTable(List.of(ColumnType.STRING, ColumnType.INTEGER), rows, 35_001);
    }

    private static Multiset<Optional<Object>> keys(MemoryTable table) {
        return ImmutableMultiset.copyOf(Lists.transform(table.rows(), row -> Optional.ofNullable(row.get(0))));
    }
}
