package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * Times Daybook beside DuckDB in one JVM, and checks that they agree. The arguments are a suite, then optionally a
 * number of ledger rows, then optionally the names of some of its cases.
 */
public final class Benchmark {
    static final long DEFAULT_ROWS = 20_000_000;

    private Benchmark() {}

    /** A set of cases over data that it generates under {@code folder}, unless that is there already. */
    interface Suite {
        void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception;
    }

    static final ImmutableMap<String, Suite> SUITES = ImmutableMap.of(
            "pipelines",
            new PipelineSuite(),
            "tpch",
            new TpchSuite(),
            "dashboard",
            new DashboardSuite(),
            "server",
            new ServerSuite(),
            "audit",
            new AuditSuite());

    public static void main(String[] arguments) throws Exception {
        Deque<String> rest = new ArrayDeque<>(List.of(arguments));
        Suite suite = SUITES.get(String.valueOf(rest.poll()));
        checkArgument(suite != null, "name a suite: %s", SUITES.keySet());
        long rows = !rest.isEmpty() && rest.peek().matches("[0-9]+") ? Long.parseLong(rest.pop()) : DEFAULT_ROWS;
        Report report = Report.timing(System.out);
        suite.run(
                Path.of("target", "benchmark").toAbsolutePath(),
                rows,
                name -> rest.isEmpty() || rest.contains(name),
                report);
        report.finish();
    }
}
