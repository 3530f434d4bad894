package dev.daybook.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each suite throws if an answer differs from DuckDB's. */
class BenchmarkTest {
    @TempDir
    static Path folder;

    @Test
    void everyPipelineCaseGivesTheRowsThatDuckDbGives() throws Exception {
        assertThat(printedBy(new PipelineSuite(), name -> true))
                .hasSize(1 + PipelineCase.all().size());
    }

    @Test
    void everyDashboardQueryGivesThemWithTheCacheAndWithout() throws Exception {
        assertThat(printedBy(new DashboardSuite(), name -> true)).hasSize(1 + 2 * DashboardSuite.QUERIES.size());
    }

    @Test
    void tpchReportsTheQueriesThatAreAskedFor() throws Exception {
        assertThat(printedBy(new TpchSuite(), Set.of("q1", "q3")::contains)).hasSize(1 + 2 * 2);
    }

    @Test
    void theServerGivesThemToEveryClient() throws Exception {
        assertThat(printedBy(new ServerSuite(), name -> true)).hasSize(4);
    }

    @Test
    void theTraceAndEveryDiffGiveTheFiguresThatDuckDbGives() throws Exception {
        assertThat(printedBy(new AuditSuite(), name -> true)).hasSize(1 + 4);
    }

    private static List<String> printedBy(Benchmark.Suite suite, Predicate<String> wanted) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        suite.run(folder, 20_000, wanted, Report.once(new PrintStream(printed, true, UTF_8)));
        return printed.toString(UTF_8).lines().toList();
    }
}
