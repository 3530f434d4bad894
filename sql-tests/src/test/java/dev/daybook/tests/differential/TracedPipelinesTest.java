package dev.daybook.tests.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.planner.type.Values;
import dev.daybook.trace.Event;
import dev.daybook.trace.History;
import dev.daybook.trace.TraceRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Traces the random pipelines, and compares what the histories say with what a run writes. */
class TracedPipelinesTest {
    private static final int ALL = 100_000;

    @TempDir
    Path root;

    static LongStream seeds() {
        long first = Long.getLong("firstSeed", 100);
        return LongStream.range(first, first + Long.getLong("seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachOutputIsReachedByAsManyRowsAsItHasAndAConditionOnlyPicksAmongThem(long seed) throws IOException {
        Dice dice = new Dice(seed);
        Pipeline pipeline = RandomPipelines.generate(dice, false);
        pipeline.write(root, dice);
        Expected expected = Reference.run(pipeline);
        // A trace computes every value, also those that no output needs.
        Assumptions.assumeTrue(expected.possible().isEmpty() && expected.ending() == Expected.Ending.COMPLETE);
        RunRequest run = RunRequest.of(Pipeline.ID, pipeline.period()).withAllowEmpty(true);

        try (Daybook daybook = Daybook.open(root)) {
            List<History> all =
                    daybook.trace(new TraceRequest(run, "TRUE", null, ALL, 0)).rows();
            Multiset<Integer> written = HashMultiset.create();
            all.forEach(row -> Iterables.filter(row.events(), Event.Written.class)
                    .forEach(event -> written.add(event.operation().number())));
            expected.outputs()
                    .forEach((number, rows) -> assertThat(written.count(number)).isEqualTo(rows.size()));

            for (History row : Lists.reverse(all).subList(0, Math.min(2, all.size()))) {
                String where = row.values().entrySet().stream()
                        .filter(each -> each.getValue() instanceof Long || each.getValue() instanceof LocalDate)
                        .map(each -> "\"" + each.getKey() + "\" = " + Values.quote(each.getValue()) + " AND ")
                        .collect(joining("", "", "TRUE"));
                List<History> picked = daybook.trace(new TraceRequest(run, where, null, ALL, 0))
                        .rows();
                assertThat(shapes(picked))
                        .as(where)
                        .containsAll(shapes(List.of(row)))
                        .isSubsetOf(shapes(all));
            }
        }
    }

    /** Without text and times, which may hold what differs between runs. */
    private static List<String> shapes(List<History> rows) {
        return rows.stream()
                .map(row ->
                        Lists.transform(row.events(), event -> event.operation().number())
                                + Maps.filterValues(row.values(), BigDecimal.class::isInstance)
                                        .toString())
                .toList();
    }
}
