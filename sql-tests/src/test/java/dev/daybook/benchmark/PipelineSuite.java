package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.Daybook;
import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Runs each project from a fresh {@link Daybook}, and its SQL in a fresh DuckDB. Only Daybook syncs its files. */
final class PipelineSuite implements Benchmark.Suite {
    private static final List<String> TABLES =
            List.of("chart", "rates", "bands", "teams", "plan", "vouchers", "quarter");

    @Override
    public void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception {
        Path root = Ledger.workspace(folder, rows, "FORMAT parquet");
        for (PipelineCase each : PipelineCase.all()) {
            if (wanted.test(each.name())) {
                new TestWorkspace(root).project("timed", each.input(), each.operations());
                report.compare(each.name(), daybook(root), duckDb(root, each), () -> check(root, each));
            }
        }
    }

    private static Report.Work daybook(Path root) {
        return new Report.Work() {
            @Override
            public void prepare() throws IOException {
                remove(root.resolve("out"));
                remove(root.resolve(".daybook"));
            }

            @Override
            public void run() {
                try (Daybook daybook = Daybook.open(root)) {
                    daybook.run("timed", Ledger.PERIOD);
                }
            }
        };
    }

    private static Report.Work duckDb(Path root, PipelineCase timed) {
        Path out = root.resolve("peer");
        Path data = root.resolve("data");
        return new Report.Work() {
            @Override
            public void prepare() throws IOException {
                remove(out);
                Files.createDirectories(out);
            }

            @Override
            public void run() throws SQLException {
                try (Peer peer = new Peer()) {
                    String all = String.join(" ", timed.queries().values());
                    peer.execute("CREATE VIEW lines AS SELECT %s FROM %s WHERE _period = '%s'"
                            .formatted(Ledger.COLUMNS, DuckDb.literal(data.resolve("lines/*.parquet")), Ledger.PERIOD));
                    for (String table : Iterables.filter(TABLES, all::contains)) {
                        peer.execute("CREATE VIEW %s AS FROM %s"
                                .formatted(table, DuckDb.literal(data.resolve(table + ".parquet"))));
                    }
                    for (Map.Entry<String, String> query : timed.queries().entrySet()) {
                        String sql = query.getValue()
                                .replace("{out}", inLiteral(out))
                                .replace("{data}", inLiteral(data));
                        peer.execute("COPY (%s) TO %s".formatted(sql, DuckDb.literal(out.resolve(query.getKey()))));
                    }
                }
            }
        };
    }

    private static String inLiteral(Path path) {
        return path.toString().replace("'", "''");
    }

    private static String check(Path root, PipelineCase timed) throws IOException, SQLException {
        long ourBytes = 0;
        long theirBytes = 0;
        try (Peer peer = new Peer()) {
            for (String name : timed.queries().keySet()) {
                Path ours = root.resolve("out").resolve(name);
                Path theirs = root.resolve("peer").resolve(name);
                checkState(
                        peer.digest(ours, timed.compared()).equals(peer.digest(theirs, timed.compared())),
                        "%s: the results differ",
                        timed.name());
                ourBytes += Files.size(ours);
                theirBytes += Files.size(theirs);
            }
        }
        return String.format(Locale.ROOT, "%,.1f MB against %,.1f", ourBytes / 1e6, theirBytes / 1e6);
    }

    private static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
