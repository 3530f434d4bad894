package dev.daybook.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** Lets work clean up after itself when the process gets Ctrl-C or SIGTERM. */
final class Interruption {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Interruption() {}

    /** Interrupts the work at a shutdown, which then waits for it to return. */
    static <T> T onShutdown(Supplier<T> work) {
        Thread working = Thread.currentThread();
        CountDownLatch done = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            working.interrupt();
            boolean unused = Uninterruptibles.awaitUninterruptibly(done, PATIENCE);
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.get();
        } finally {
            done.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The shutdown has begun.
            }
        }
    }
}
