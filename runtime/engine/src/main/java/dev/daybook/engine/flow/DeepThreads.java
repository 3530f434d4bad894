package dev.daybook.engine.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Threads for work that recurses once for each operation of a project, or each level of an expression. */
public final class DeepThreads {
    /** Address space only: pages are committed as they are touched. */
    private static final long STACK_BYTES = 256L << 20;

    /** Idle threads are kept for a while, since starting one takes longer than a small query. */
    private static final Executor POOL = Executors.newCachedThreadPool(DeepThreads::create);

    private DeepThreads() {}

    static void execute(Runnable work) {
        POOL.execute(work);
    }

    private static Thread create(Runnable work) {
        Thread thread = new Thread(null, work, "daybook", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    public static Thread start(Runnable work) {
        Thread thread = create(work);
        thread.start();
        return thread;
    }

    /** Waits for the work. An interrupt is passed on to it, and it still gets to clean up. */
    public static <T> T call(Supplier<T> work) {
        FutureTask<T> result = new FutureTask<>(work::get);
        CompletableFuture<Thread> begun = new CompletableFuture<>();
        CountDownLatch ended = new CountDownLatch(1);
        execute(() -> {
            begun.complete(Thread.currentThread());
            result.run();
            synchronized (begun) {
                ended.countDown();
            }
        });
        try {
            ended.await();
        } catch (InterruptedException e) {
            Thread thread = begun.join();
            // Once the work has ended, its thread may be doing another's.
            synchronized (begun) {
                if (ended.getCount() > 0) {
                    thread.interrupt();
                }
            }
            Uninterruptibles.awaitUninterruptibly(ended);
            Thread.currentThread().interrupt();
        }
        try {
            return requireNonNull(Futures.getDone(result));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }

    /** Waits for work whatever interrupts come, and throws what it threw. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }
}
