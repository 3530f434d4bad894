package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;

import dev.daybook.cache.FileCache;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** A workspace's sources through the embedded driver, with the cache and without it, and the same files in DuckDB. */
final class QueryContest implements AutoCloseable {
    private final Connection cached;
    private final Connection uncached;
    private final Peer peer;

    QueryContest(Path root) throws IOException, SQLException {
        cached = embedded(root);
        uncached = embedded(root);
        peer = Peer.viewing(root);
    }

    static Connection embedded(Path root) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:daybook:" + root);
        connection.setSchema("sources");
        return connection;
    }

    /** {@code queries} gives the text of each execution, from 0. Every answer is checked. */
    void compare(String name, IntFunction<String> queries, int repeats, Report report) throws Exception {
        Fetching with = new Fetching(cached, queries, true);
        Fetching without = new Fetching(uncached, queries, false);
        Fetching duckDb = new Fetching(peer.connection(), queries, true);
        Fetching plans = new Fetching(cached, execution -> "EXPLAIN PLAN FOR " + queries.apply(execution), true);
        double[] millis = report.medians(repeats, with, without, duckDb, plans);
        for (int execution = 0; execution < duckDb.answers.size(); execution++) {
            with.answers.get(execution).checkAgainst(duckDb.answers.get(execution));
            without.answers.get(execution).checkAgainst(duckDb.answers.get(execution));
            String plan = plans.answers.get(execution).rows().toString();
            checkState(!plan.contains("Enumerable"), "%s leaves the columnar engine: %s", name, plan);
        }
        report.line(name, "", millis[0], millis[2], String.format(Locale.ROOT, "planned in %.1f ms", millis[3]));
        report.line(name, ", no cache", millis[1], millis[2], "");
    }

    @Override
    public void close() throws SQLException {
        cached.close();
        uncached.close();
        peer.close();
    }

    private static final class Fetching implements Report.Work {
        private final Connection connection;
        private final IntFunction<String> queries;
        private final boolean caches;
        private final List<Answer> answers = new ArrayList<>();

        Fetching(Connection connection, IntFunction<String> queries, boolean caches) {
            this.connection = connection;
            this.queries = queries;
            this.caches = caches;
        }

        @Override
        public void run() throws SQLException {
            if (!caches) {
                System.setProperty(FileCache.SIZE_PROPERTY, "0");
            }
            try {
                answers.add(Answer.fetch(connection, queries.apply(answers.size())));
            } finally {
                System.clearProperty(FileCache.SIZE_PROPERTY);
            }
        }
    }
}
