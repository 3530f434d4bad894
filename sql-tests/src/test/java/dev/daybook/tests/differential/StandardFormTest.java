package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.daybook.adapters.substrait.Substrait;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.yaml.WorkspaceReader;
import dev.daybook.tests.embedding.Host;
import dev.daybook.tests.embedding.Isthmus;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The standard form on stock Calcite, directly and by way of Substrait. {@code -DhostSeeds=N} runs more cases. */
class StandardFormTest {
    static LongStream seeds() {
        long first = Long.getLong("firstSeed", 100);
        return LongStream.range(first, first + Long.getLong("hostSeeds", 3));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void stockCalciteAgreesWithTheReference(long seed) throws Exception {
        check(seed, false);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void substraitReadsBackToTheSameResult(long seed) throws Exception {
        check(seed, true);
    }

    private static void check(long seed, boolean substrait) throws Exception {
        Pipeline pipeline = RandomPipelines.generate(new Dice(seed), false);
        String yaml = PipelineYaml.of(pipeline);
        Expected expected = Reference.run(pipeline);
        Map<Integer, List<List<@Nullable Object>>> outputs = new TreeMap<>();
        int failedAt = Integer.MAX_VALUE;
        try (Host host = new Host()) {
            pipeline.tables().forEach(table -> add(table, host));
            List<StandardQuery> queries =
                    host.plan(WorkspaceReader.parse("random.yaml", yaml), Pipeline.ID, pipeline.period(), true);
            host.run(
                    substrait ? Isthmus.read(Substrait.json(queries), queries) : queries,
                    result -> outputs.put(result.output().header().number(), modelled(result.rows())));
            assertThat(expected.ending()).as(yaml).isNotEqualTo(Expected.Ending.MUST_FAIL);
        } catch (DaybookException e) {
            int operation = e.faults().get(0).operation();
            IntStream suspects = substrait && operation == 0
                    ? IntStream.rangeClosed(1, pipeline.steps().size())
                    : IntStream.of(operation);
            failedAt = suspects.filter(each ->
                            expected.allows(new Failure.Cause(each, e.code().name())))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("not among " + expected.possible() + "\n" + yaml, e));
            assertThat(outputs.keySet()).as(yaml).allMatch(number -> operation == 0 || number < operation);
        }
        RowMatcher matcher = new RowMatcher();
        for (int number : new TreeSet<>(expected.outputs().keySet()).headSet(failedAt)) {
            assertThat(outputs).as(yaml).containsKey(number);
            matcher.assertSame(
                    "output " + number, outputs.get(number), expected.outputs().get(number));
        }
    }

    private static void add(Table table, Host host) {
        List<Column> columns = Lists.transform(
                table.fields(),
                field -> new Column(
                        field.name(),
                        new ColumnType(
                                ColumnType.Kind.valueOf(field.type().sort().name()),
                                field.type().precision(),
                                field.type().scale())));
        host.add(
                table.id(),
                columns,
                Lists.transform(
                        table.rows(),
                        row -> Lists.transform(
                                table.fields(),
                                field -> row.get(field.name()) instanceof BigDecimal whole
                                                && field.type().equals(Type.INTEGER)
                                        ? (Object) whole.longValueExact()
                                        : row.get(field.name()))));
    }

    private static List<List<@Nullable Object>> modelled(List<List<@Nullable Object>> rows) {
        return Lists.transform(
                rows,
                row -> Lists.transform(row, value -> value instanceof Long whole ? BigDecimal.valueOf(whole) : value));
    }
}
