package dev.daybook.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.daybook.tests.jdbc.LoadClient.Deed;
import dev.daybook.tests.jdbc.Served.Client;
import dev.daybook.tests.jdbc.WatchedServer.Sample;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fifty clients of one server. {@code -Ddaybook.load.seconds=300} makes it a soak, and prints what the server holds. */
class LoadTest {
    private static final List<Deed> DEEDS = List.of(Deed.values());
    private static final int CLIENTS = 50;
    private static final int SECONDS = Integer.getInteger("daybook.load.seconds", 3);
    private static final int MOST_THINKING_MILLIS = 8_000;
    private static final int SECONDS_BETWEEN_SAMPLES = 15;

    private final Multiset<Deed> deeds = ConcurrentHashMultiset.create();
    private final LongAdder rowsChecked = new LongAdder();
    private final CountDownLatch over = new CountDownLatch(1);

    @Test
    void everyAnswerIsRightAndTheServerKeepsNothing(@TempDir Path root) throws Exception {
        Books.create(root).dataset("lines", "snapshot", LoadClient.TABLE);
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try (WatchedServer server = new WatchedServer(root, Served.ADMIN, "--idle-timeout", "8")) {
            warmUp(server.port());
            Sample before = server.sample();
            List<Future<?>> clients = new ArrayList<>();
            for (int seed = 0; seed < CLIENTS; seed++) {
                int own = seed;
                clients.add(threads.submit(() -> work(server.port(), own)));
            }
            List<Sample> samples = new ArrayList<>();
            for (int left = SECONDS; left > 0; left -= SECONDS_BETWEEN_SAMPLES) {
                TimeUnit.SECONDS.sleep(Math.min(left, SECONDS_BETWEEN_SAMPLES));
                samples.add(server.sample());
                report(Iterables.getLast(samples) + " after " + deeds.size() + " deeds");
            }
            over.countDown();
            for (Future<?> client : clients) {
                client.get();
            }
            Books.eventually(() -> {
                TimeUnit.SECONDS.sleep(1);
                Sample now = server.sample();
                return now.budgetBytes() == 0 && now.openFiles() <= before.openFiles() + CLIENTS;
            });
            Sample after = server.sample();
            report("Before " + before + ", after " + after + "; " + rowsChecked + " rows checked in " + deeds);

            assertThat(deeds.elementSet()).containsExactlyInAnyOrder(Deed.values());
            // The table in the cache is some 45 MB.
            assertThat(after.heapMegabytes()).isLessThan(before.heapMegabytes() + 64);
            // Pools keep the threads of their busiest moment for a minute: one for a request, one for each worker.
            assertThat(samples).allMatch(sample -> sample.threads() < before.threads() + 8 * CLIENTS);
        } finally {
            threads.shutdownNow();
        }
    }

    private static void warmUp(int port) throws Exception {
        try (Connection connection = Served.connect(Client.THIN, port, Served.ADMIN)) {
            LoadClient client = new LoadClient(port, new Random(0));
            for (Deed deed : List.of(Deed.TOTAL, Deed.AVATICA_RANGE, Deed.AVATICA_RANGE)) {
                client.perform(deed, connection);
            }
        }
    }

    private @Nullable Void work(int port, int seed) throws Exception {
        Random random = new Random(seed);
        LoadClient client = new LoadClient(port, random);
        try (Connection connection = Served.connect(Client.THIN, port, Served.ADMIN)) {
            Deed deed = DEEDS.get(seed % DEEDS.size());
            do {
                rowsChecked.add(client.perform(deed, connection));
                deeds.add(deed);
                deed = DEEDS.get(random.nextInt(DEEDS.size()));
            } while (!over.await(random.nextInt(MOST_THINKING_MILLIS), TimeUnit.MILLISECONDS));
        }
        return null;
    }

    private static void report(String line) {
        if (SECONDS > SECONDS_BETWEEN_SAMPLES) {
            System.out.println(line);
        }
    }
}
