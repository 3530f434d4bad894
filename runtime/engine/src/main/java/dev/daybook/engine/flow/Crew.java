package dev.daybook.engine.flow;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** Does a piece of work on several threads at once, of which the caller's is the first. */
final class Crew {
    private Crew() {}

    /** Returns when all have finished. The work must not throw. */
    static <T> void run(List<T> members, Consumer<T> work, Runnable onInterrupt) {
        CountDownLatch others = new CountDownLatch(members.size() - 1);
        for (T member : members.subList(1, members.size())) {
            DeepThreads.execute(() -> {
                try {
                    work.accept(member);
                } finally {
                    others.countDown();
                }
            });
        }
        work.accept(members.get(0));
        try {
            others.await();
        } catch (InterruptedException e) {
            onInterrupt.run();
            Uninterruptibles.awaitUninterruptibly(others);
            Thread.currentThread().interrupt();
        }
    }
}
