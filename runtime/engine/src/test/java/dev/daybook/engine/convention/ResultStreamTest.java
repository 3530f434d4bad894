package dev.daybook.engine.convention;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.ResultStream;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.type.ColumnType;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ResultStreamTest {
    private static final MemoryTable LARGE = Queries.numbers(200_000, 200_000);

    private final Queries queries = new Queries();
    private final Algebra algebra = queries.algebra;

    @Test
    void staysABoundedWayAheadAndStopsWhenCancelled() {
        MemoryTable table = Queries.numbers(200_000, 200_000);
        ResultStream stream = queries.start(queries.scan(table), Memory.Budget.HEAP);
        assertThat(stream.next()).isNotNull();
        stream.cancel();
        assertThatThrownBy(stream::next).hasMessageContaining("CANCELLED");
        assertThat(table.valuesRead()).isLessThan(200_000);
    }

    @Test
    @Timeout(60)
    void cancellingEndsAJoinThatYieldsNothingForAges() {
        Memory.Budget budget = new Memory.Budget(1L << 30);
        RexNode never = queries.equal(
                queries.expressions.apply(Builtin.ADD, Queries.SITE, List.of(queries.integer(0), queries.integer(2))),
                queries.expressions.literal(-1L, ColumnType.INTEGER));
        ResultStream stream = queries.start(
                algebra.join(queries.scan(LARGE), queries.scan(LARGE), Joining.Kind.INNER, never, Queries.SITE),
                budget);
        CompletableFuture<Batch> waiting = CompletableFuture.supplyAsync(stream::next);
        awaitUse(budget, used -> used > 5_000_000);
        stream.close();
        assertThatThrownBy(waiting::join).hasMessageContaining("CANCELLED");
        awaitUse(budget, used -> used == 0);
    }

    @Test
    void whatIsTooLargeFailsAndGivesItsMemoryBack() {
        RelNode rows = queries.scan(LARGE);
        Lookup.Match lookup = new Lookup.Match(
                Queries.SITE,
                "r",
                "table",
                false,
                queries.expressions.bool(true),
                queries.equal(queries.integer(0), queries.integer(2)));
        Memory.Budget budget = new Memory.Budget(2 << 20);
        for (RelNode query : List.of(
                sorted(LARGE),
                algebra.aggregate(rows, ImmutableBitSet.of(0), List.of()),
                algebra.aggregate(
                        rows, ImmutableBitSet.of(), List.of(queries.call(AggregateFunction.COUNT, true, rows, 0))),
                algebra.join(rows, rows, Joining.Kind.INNER, lookup.condition(), Queries.SITE),
                algebra.lookup(rows, rows, lookup),
                algebra.except(rows, rows, true, Queries.SITE))) {
            assertThatThrownBy(() -> Queries.read(queries.start(query, budget), query))
                    .hasMessageContaining("OUT_OF_MEMORY");
            assertThat(budget.used()).isZero();
        }
        RelNode top = algebra.limit(sorted(LARGE), 0, 3);
        assertThat(Queries.read(queries.start(top, budget), top)).hasSize(3);
    }

    @Test
    @Timeout(60)
    void aNewQueryThatDoesNotFitFailsAlone() {
        Memory.Budget budget = new Memory.Budget(12 << 20, Duration.ofMillis(50));
        RelNode large = sorted(LARGE);
        ResultStream idle = queries.start(large, budget);
        int first = requireNonNull(idle.next()).size();

        RelNode later = sorted(Queries.numbers(150_000, 150_000));
        assertThatThrownBy(() -> Queries.read(queries.start(later, budget), later))
                .hasMessageContaining("OUT_OF_MEMORY");
        assertThat(Queries.read(idle, large)).hasSize(200_000 - first);
    }

    @Test
    @Timeout(60)
    void unreadResultsAreCountedAndKeepOutOnlyNewQueries() {
        Memory.Budget budget = new Memory.Budget(32 << 20, Duration.ofMillis(50));
        RelNode scan = queries.scan(LARGE);
        Map<ResultStream, Integer> unread = new HashMap<>();

        assertThatThrownBy(() -> {
                    while (unread.size() < 100) {
                        ResultStream stream = queries.start(scan, budget);
                        unread.put(
                                stream, 200_000 - requireNonNull(stream.next()).size());
                    }
                })
                .hasMessageContainingAll("OUT_OF_MEMORY", "unread results");
        assertThat(unread).hasSizeGreaterThan(5);
        unread.forEach((stream, left) -> assertThat(Queries.read(stream, scan)).hasSize(left));
        assertThat(budget.used()).isZero();
    }

    private RelNode sorted(MemoryTable table) {
        return algebra.sort(queries.scan(table), List.of(new RelFieldCollation(0)));
    }

    private static void awaitUse(Memory.Budget budget, LongPredicate reached) {
        while (!reached.test(budget.used())) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
        }
    }
}
