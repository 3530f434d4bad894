package dev.daybook.engine.flow;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the failure that running the operations one after another would meet first: in the earliest tree, there in the
 * earliest operation, and there in the earliest task. Trees before it run on to their end, which is what lets a
 * checkpoint survive. Its own tree runs on only while a later row could still fail an earlier operation.
 */
final class FirstFailure {
    /** These cost a batch, and leave every operator fit for the next. */
    private static final Set<ErrorCode> FAULTS_OF_A_ROW = EnumSet.of(
            ErrorCode.BAD_DATA,
            ErrorCode.OVERFLOW,
            ErrorCode.DIVISION_BY_ZERO,
            ErrorCode.LOOKUP_MISSED,
            ErrorCode.LOOKUP_AMBIGUOUS);

    private final List<Integer> firstOperations;
    private volatile @Nullable Failure first;
    private volatile boolean seekingEarlier;
    private volatile @Nullable Throwable fatal;

    record Failure(int tree, long task, DaybookException cause) {
        private static final Comparator<Failure> ORDER = Comparator.comparingInt(Failure::tree)
                .thenComparingInt(Failure::operation)
                .thenComparingLong(Failure::task);

        int operation() {
            return cause.faults().get(0).operation();
        }
    }

    /** Takes the first operation of each tree. */
    FirstFailure(List<Integer> firstOperations) {
        this.firstOperations = firstOperations;
    }

    /** Whether what a task does in a tree can still matter. */
    boolean isLive(int tree, long task) {
        Failure known = first;
        return fatal == null
                && (known == null
                        || tree < known.tree()
                        || (tree == known.tree() && (task < known.task() || seekingEarlier)));
    }

    /** Whether a tree has lost no rows to a failure. */
    boolean isWhole(int tree) {
        Failure known = first;
        return known == null || tree < known.tree();
    }

    synchronized void record(int tree, long task, DaybookException cause) {
        Failure failure = new Failure(tree, task, cause);
        Failure known = first;
        boolean ofRow = FAULTS_OF_A_ROW.contains(cause.code());
        if (known == null || Failure.ORDER.compare(failure, known) < 0) {
            seekingEarlier = ofRow && failure.operation() > firstOperations.get(tree);
            first = failure;
        } else if (tree == known.tree() && !ofRow) {
            seekingEarlier = false;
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
