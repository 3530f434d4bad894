package dev.daybook.run;

import dev.daybook.engine.flow.DeepThreads;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Forces a file to disk while it is still being written. */
final class BackgroundSync {
    private final FileChannel channel;
    private CompletableFuture<@Nullable IOException> last = CompletableFuture.completedFuture(null);

    BackgroundSync(FileChannel channel) {
        this.channel = channel;
    }

    /** Does nothing while a sync is under way: the next one will cover these bytes too. */
    synchronized void request() throws IOException {
        if (last.isDone()) {
            await();
            last = CompletableFuture.supplyAsync(this::force, DeepThreads::start);
        }
    }

    /** Returns when all bytes are on disk. */
    synchronized void finish() throws IOException {
        channel.force(true);
        await();
    }

    /** The system reports a lost write once, to whichever sync comes next, so none may go unheard. */
    private void await() throws IOException {
        IOException failure = last.join();
        if (failure != null) {
            throw failure;
        }
    }

    private @Nullable IOException force() {
        try {
            channel.force(false);
            return null;
        } catch (IOException e) {
            return e;
        }
    }
}
