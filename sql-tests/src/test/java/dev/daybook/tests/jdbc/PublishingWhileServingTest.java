package dev.daybook.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import dev.daybook.tests.TestWorkspace;
import dev.daybook.tests.jdbc.Served.Client;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingWhileServingTest {
    /** For a longer trial, {@code -Ddaybook.soak.seconds=30}. */
    private static final int SECONDS = Integer.getInteger("daybook.soak.seconds", 2);

    private static final int CLIENTS = 8;
    private static final int ROWS = 10_000;
    private static final int LEAST_VERSIONS = 3;

    private final AtomicBoolean done = new AtomicBoolean();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    @Test
    void eightClientsSeeWholeVersionsOnly(@TempDir Path root) throws Exception {
        TestWorkspace books = new TestWorkspace(root)
                .dataset("ledger", "period", "SELECT range AS id, '2026-01' AS _period FROM range(" + ROWS + ")");
        publish(books, 1);
        ExecutorService pool = Executors.newFixedThreadPool(CLIENTS);
        try (Served served = new Served(root, Served.ROOMY)) {
            List<Future<Integer>> clients = IntStream.range(0, CLIENTS)
                    .mapToObj(i -> pool.submit(() -> query(served, i == 0 ? Client.AVATICA_JSON : Client.THIN)))
                    .toList();
            Stopwatch elapsed = Stopwatch.createStarted();
            for (int mark = 2;
                    (elapsed.elapsed().toSeconds() < SECONDS || seen.size() < LEAST_VERSIONS)
                            && clients.stream().noneMatch(Future::isDone);
                    mark++) {
                publish(books, mark);
            }
            done.set(true);
            for (Future<Integer> client : clients) {
                assertThat(client.get()).isPositive();
            }
        } finally {
            done.set(true);
            pool.shutdown();
        }
        assertThat(seen).hasSizeGreaterThanOrEqualTo(LEAST_VERSIONS);
    }

    private static void publish(TestWorkspace books, int mark) {

        books.project("""
                - {type: update, assignments: [{column: mark, expression: "%d"}]}
                - {type: output, register_as_dataset: closed, columns: [id, mark]}""".formatted(mark));
        books.run();
    }

    private int query(Served served, Client client) throws SQLException {
        try (Connection connection = served.connect(client)) {
            int queries = 0;
            do {
                List<String> marks =
                        Books.rows(connection, "SELECT mark FROM closed UNION ALL SELECT MAX(mark) FROM closed");
                assertThat(marks.size()).isEqualTo(ROWS + 1);
                assertThat(Set.copyOf(marks)).hasSize(1);
                seen.add(marks.get(0));
                queries++;
            } while (!done.get());
            return queries;
        }
    }
}
