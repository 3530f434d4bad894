package dev.daybook.engine.flow;

import com.google.common.base.Stopwatch;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pages that one worker of a query has in hand. Queries take turns at a share of the budget for these, and a worker
 * that has to wait for its reader lets them go, to decode them again later.
 */
public final class ScanBuffers {
    /** Less than this is covered by what a query is charged when it starts. */
    private static final long WORTH_COUNTING = 1 << 20;

    /** Long enough that decoding the pages again costs little. */
    private static final long TURN_MILLIS = 250;

    private final Stopwatch turn = Stopwatch.createUnstarted();
    private final @Nullable Memory memory;
    private final BooleanSupplier wanted;
    private @Nullable Runnable forget;
    private long counted;

    /** With no memory nothing is counted: a run never pauses, and is charged for each of its workers. */
    ScanBuffers(@Nullable Memory memory, BooleanSupplier wanted) {
        this.memory = memory;
        this.wanted = wanted;
    }

    /** Waits for room, unless it is held already; false if the task should stop instead. */
    public boolean hold(long bytes, Runnable forgetPages) {
        if (memory != null && counted > 0 && turn.elapsed().toMillis() > TURN_MILLIS && memory.areScansWaiting()) {
            drop();
        }
        if (forget == null && memory != null && bytes >= WORTH_COUNTING) {
            while (!memory.tryStartScan(bytes)) {
                if (!wanted.getAsBoolean()) {
                    return false;
                }
            }
            counted = bytes;
            turn.reset().start();
        }
        forget = forgetPages;
        return true;
    }

    public void drop() {
        if (forget != null) {
            forget.run();
            forget = null;
        }
        if (memory != null && counted > 0) {
            memory.endScan(counted);
            counted = 0;
        }
    }
}
