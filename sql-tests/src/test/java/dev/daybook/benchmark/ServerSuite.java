package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.daybook.Daybook;
import dev.daybook.jdbc.meta.Limits;
import dev.daybook.jdbc.server.ServerOptions;
import dev.daybook.jdbc.server.SqlServer;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.jdbc.user.UserFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A server on a loopback port, through the thin driver. The clients share the server's process and cores. */
final class ServerSuite implements Benchmark.Suite {
    private static final Credentials USER = new Credentials("benchmark", "only for this server");
    private static final int CLIENTS = 8;
    private static final List<String> MIX = List.of("totals", "by-class", "monthly", "one-voucher");
    private static final String LONG_QUERY =
            "SELECT COUNT(*), SUM(total) FROM (SELECT SUM(ABS(amount)) AS total FROM lines GROUP BY voucher, origin) AS t";

    @Override
    public void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception {
        Path root = Ledger.workspace(folder, rows, "FORMAT parquet");
        ServerOptions options = new ServerOptions(
                ServerOptions.LOOPBACK,
                0,
                null,
                USER,
                new Limits(
                        Limits.CONNECTIONS,
                        Limits.STATEMENTS,
                        Limits.QUERIES,
                        Duration.ofSeconds(Limits.DEADLINE_SECONDS),
                        Duration.ofSeconds(Limits.IDLE_SECONDS)));
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Daybook daybook = Daybook.open(root);
                SqlServer server =
                        SqlServer.start(daybook.sql(), new UserFile(root), options, Throwable::printStackTrace);
                Peer peer = Peer.viewing(root)) {
            Cases cases = new Cases(root, rows, server.port(), peer.connection(), threads, report);
            if (wanted.test("fetch")) {
                cases.fetch();
            }
            if (wanted.test("latency")) {
                cases.latency();
            }
            if (wanted.test("crowd")) {
                cases.crowd();
            }
            if (wanted.test("fairness")) {
                cases.fairness();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private record Cases(Path root, long rows, int port, Connection duckDb, ExecutorService threads, Report report) {
        void fetch() throws Exception {
            String query = "SELECT voucher, line, booked, account, centre, currency, amount, memo FROM quarter";
            try (Connection thin = connect()) {
                List<List<Long>> digests = new ArrayList<>();
                double[] millis = report.medians(1, () -> digests.add(digest(thin, query)));
                digests.add(digest(duckDb, query));
                checkState(Set.copyOf(digests).size() == 1, "the rows differ: %s", digests);
                report.note(
                        "fetch",
                        "%.2fM rows a second of eight columns",
                        digests.get(0).get(0) / 1e3 / millis[0]);
            }
        }

        void latency() throws Exception {
            try (Connection thin = connect();
                    Connection embedded = QueryContest.embedded(root)) {
                List<Answer> answers = new ArrayList<>();
                double[] millis = report.medians(100, lookUp(thin, answers), lookUp(embedded, answers));
                check(answers);
                report.note("latency", "one voucher in %.1f ms; embedded %.1f ms", millis[0], millis[1]);
            }
        }

        void crowd() throws Exception {
            List<String> queries = IntStream.range(0, CLIENTS * MIX.size())
                    .mapToObj(i -> DashboardSuite.query(MIX.get(i % MIX.size()), rows, i))
                    .toList();
            List<Answer> answers = Collections.synchronizedList(new ArrayList<>());
            double[] millis =
                    report.medians(1, () -> share(queries, 1, answers), () -> share(queries, CLIENTS, answers));
            check(answers);
            report.note(
                    "crowd",
                    "%.1f queries a second for one client; %.1f for %d together",
                    queries.size() * 1e3 / millis[0],
                    queries.size() * 1e3 / millis[1],
                    CLIENTS);
        }

        void fairness() throws Exception {
            List<Answer> answers = Collections.synchronizedList(new ArrayList<>());
            try (Connection quick = connect();
                    Connection slow = connect()) {
                Report.Work totals = () ->
                        answers.add(Answer.fetch(quick, DashboardSuite.query("totals", rows, answers.size() % 4)));
                double[] alone = report.medians(5, lookUp(quick, answers), totals);
                AtomicBoolean measured = new AtomicBoolean();
                Future<?> background = threads.submit(() -> {
                    do {
                        answers.add(Answer.fetch(slow, LONG_QUERY));
                    } while (!measured.get());
                    return true;
                });
                double[] beside;
                try {
                    beside = report.medians(5, lookUp(quick, answers), totals);
                } finally {
                    measured.set(true);
                }
                background.get();
                check(answers);
                report.note(
                        "fairness",
                        "one voucher in %.1f ms and totals in %.1f beside a long query; alone %.1f and %.1f",
                        beside[0],
                        beside[1],
                        alone[0],
                        alone[1]);
            }
        }

        private Report.Work lookUp(Connection connection, List<Answer> answers) {
            AtomicInteger executions = new AtomicInteger();
            return () -> answers.add(
                    Answer.fetch(connection, DashboardSuite.query("one-voucher", rows, executions.getAndIncrement())));
        }

        private void share(List<String> queries, int clients, List<Answer> answers) throws Exception {
            List<Callable<Boolean>> work = new ArrayList<>();
            for (List<String> own : Lists.partition(queries, queries.size() / clients)) {
                work.add(() -> {
                    try (Connection thin = connect()) {
                        for (String query : own) {
                            answers.add(Answer.fetch(thin, query));
                        }
                    }
                    return true;
                });
            }
            for (Future<Boolean> client : threads.invokeAll(work)) {
                client.get();
            }
        }

        private void check(List<Answer> answers) throws SQLException {
            for (Map.Entry<String, Collection<Answer>> same :
                    Multimaps.index(answers, Answer::query).asMap().entrySet()) {
                Answer expected = Answer.fetch(duckDb, same.getKey());
                same.getValue().forEach(answer -> answer.checkAgainst(expected));
            }
        }

        private Connection connect() throws SQLException {
            Connection connection =
                    DriverManager.getConnection("jdbc:daybook://127.0.0.1:" + port, USER.name(), USER.password());
            connection.setSchema("sources");
            return connection;
        }

        /** The number of rows, and a hash of all of their values that does not depend on the rows' order. */
        private static List<Long> digest(Connection connection, String query) throws SQLException {
            long count = 0;
            long sum = 0;
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(query)) {
                for (; row.next(); count++) {
                    sum += Objects.hash(
                            row.getString(1),
                            row.getLong(2),
                            row.getObject(3, LocalDate.class),
                            row.getString(4),
                            row.getString(5),
                            row.getString(6),
                            row.getBigDecimal(7),
                            row.getString(8));
                }
            }
            return List.of(count, sum);
        }
    }
}
