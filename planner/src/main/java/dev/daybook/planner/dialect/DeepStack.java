package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work on a stack with room for the deepest nesting allowed. The parser takes many frames for each level. */
public final class DeepStack {
    private static final long STACK_BYTES = 256L << 20;

    private DeepStack() {}

    public static <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            work, task -> new Thread(null, task, "daybook-parser", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }
}
