package dev.daybook.engine.convention;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.type.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class SortTest {
    private final Queries queries = new Queries();
    private final Algebra algebra = queries.algebra;

    @Test
    void sortsAndTopRowsAgreeWithAStableSort() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            int size = seed < 3 ? 140_000 : List.of(0, 1, 100, 6000).get(random.nextInt(4));
            MemoryTable table = Queries.randomTable(
                    random, Queries.KEY_TYPES, size, seed % 2 == 0 ? 5 : 3000, size > 6000 ? 35_000 : 701);
            List<RelFieldCollation> keys = random.ints(0, Queries.KEY_TYPES.size())
                    .distinct()
                    .limit(1 + random.nextInt(3))
                    .mapToObj(column -> new RelFieldCollation(
                            column,
                            random.nextBoolean()
                                    ? RelFieldCollation.Direction.DESCENDING
                                    : RelFieldCollation.Direction.ASCENDING,
                            random.nextBoolean()
                                    ? RelFieldCollation.NullDirection.FIRST
                                    : RelFieldCollation.NullDirection.LAST))
                    .toList();
            List<List<Object>> expected = table.rows().stream()
                    .sorted(Ordering.compound(Lists.transform(keys, SortTest::comparator)))
                    .toList();
            RelNode sorted = algebra.sort(queries.scan(table), keys);
            int offset = random.nextInt(3) * 7;
            int fetch = 1 + random.nextInt(random.nextBoolean() ? 10 : 1500);

            assertThat(queries.rows(sorted).equals(expected))
                    .as("sort, seed %d", seed)
                    .isTrue();
            assertThat(queries.rows(algebra.limit(sorted, offset, fetch)))
                    .as("top, seed %d", seed)
                    .isEqualTo(expected.stream().skip(offset).limit(fetch).toList());
        }
    }

    @Test
    void aLimitTakesItsRowsInOrderAcrossTasks() {
        MemoryTable table = Queries.numbers(200_000, 50_000);
        assertThat(queries.rows(algebra.limit(queries.scan(table), 49_990, 100_020))
                        .equals(table.rows().subList(49_990, 150_010)))
                .isTrue();
        assertThat(queries.rows(algebra.limit(queries.scan(table), 199_999, Limit.ALL)))
                .containsExactly(List.of(199_999L, 199_999L));
    }

    @Test
    void aLimitStopsTheScan() {
        MemoryTable table = Queries.numbers(200_000, 50_000);
        MemoryTable later = Queries.numbers(10, 10);
        assertThat(queries.rows(algebra.limit(algebra.union(List.of(queries.scan(table), queries.scan(later))), 0, 2)))
                .containsExactly(List.of(0L, 0L), List.of(1L, 1L));
        assertThat(table.valuesRead()).isLessThanOrEqualTo(3L * 2 * Batch.TARGET_SIZE);
        assertThat(later.splitsOpened()).isZero();
    }

    private static Comparator<List<Object>> comparator(RelFieldCollation key) {
        Comparator<Object> ascending = Values::compare;
        Comparator<Object> values = key.getDirection().isDescending() ? ascending.reversed() : ascending;
        return Comparator.comparing(
                row -> row.get(key.getFieldIndex()),
                key.nullDirection == RelFieldCollation.NullDirection.FIRST
                        ? Comparator.nullsFirst(values)
                        : Comparator.nullsLast(values));
    }
}
