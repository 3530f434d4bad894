package dev.daybook.engine.flow;

import dev.daybook.planner.error.DaybookException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the failure that a single thread would have met first: in the earliest tree, and there in the earliest task.
 * Trees before it run on to their end, which is what lets a checkpoint survive.
 */
final class FirstFailure {
    private volatile @Nullable Failure first;
    private volatile @Nullable Throwable fatal;

    record Failure(int tree, long task, DaybookException cause) {}

    /** Whether what a task does in a tree can still matter. */
    boolean isLive(int tree, long task) {
        Failure known = first;
        return fatal == null && (known == null || tree < known.tree() || (tree == known.tree() && task < known.task()));
    }

    synchronized void record(int tree, long task, DaybookException cause) {
        if (isLive(tree, task)) {
            first = new Failure(tree, task, cause);
        }
    }

    /** Stops every tree. */
    synchronized void abort(Throwable cause) {
        if (fatal == null) {
            fatal = cause;
        }
    }

    @Nullable
    Failure first() {
        return first;
    }

    @Nullable
    Throwable fatal() {
        return fatal;
    }
}
