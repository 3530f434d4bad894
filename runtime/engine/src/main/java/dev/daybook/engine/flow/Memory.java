package dev.daybook.engine.flow;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * What one dataflow holds, counted against a budget that all of them share. When the budget runs out, the dataflow
 * that holds the most fails, before the JVM would fail whichever thread came next.
 */
public final class Memory {
    private final Budget budget;
    private long held;
    private boolean evicted;
    private Runnable stop = () -> {};

    /** A number of bytes for dataflows to share. */
    public static final class Budget {
        /** The rest of the heap is for batches on their way, arrays being grown, caches and the collector. */
        public static final Budget HEAP = new Budget(Runtime.getRuntime().maxMemory() / 100 * 55);

        private static final long EVICTION_WAIT_MILLIS = 10_000;

        private final long limit;
        private final Set<Memory> holders = new HashSet<>();
        private long used;

        public Budget(long limit) {
            this.limit = limit;
        }

        public synchronized long used() {
            return used;
        }

        private synchronized void change(Memory memory, long bytes) {
            long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(EVICTION_WAIT_MILLIS);
            while (bytes > 0 && (used + bytes > limit || memory.evicted)) {
                Memory largest = holders.stream()
                        .max(Comparator.comparingLong(holder -> holder.held))
                        .orElse(memory);
                long patience = deadline - System.nanoTime();
                if (memory.evicted || largest.held <= memory.held + bytes || patience <= 0) {
                    throw exhausted();
                }
                largest.evicted = true;
                DeepThreads.execute(largest.stop);
                try {
                    TimeUnit.NANOSECONDS.timedWait(this, patience);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancellationException();
                }
            }
            holders.add(memory);
            memory.held += bytes;
            used += bytes;
            if (bytes < 0) {
                notifyAll();
            }
        }

        private synchronized void release(Memory memory) {
            used -= memory.held;
            memory.held = 0;
            holders.remove(memory);
            notifyAll();
        }
    }

    /** The size of one structure, as its owner last stated it. */
    public final class Claim {
        private static final long STEP = 1 << 16;

        private long needed;
        private long granted;

        /** Throws {@code OUT_OF_MEMORY} if there is no room. It is cheap enough to call for every batch. */
        public synchronized void resize(long bytes) {
            if (bytes > granted || bytes < granted - 2 * STEP) {
                long rounded = bytes == 0 ? 0 : bytes + STEP;
                budget.change(Memory.this, rounded - granted);
                granted = rounded;
            }
            needed = bytes;
        }

        public synchronized void add(long bytes) {
            resize(needed + bytes);
        }

        /** Grows only if that leaves a quarter of the budget free. */
        synchronized boolean addIfPlenty(long bytes) {
            synchronized (budget) {
                boolean plenty = !evicted && budget.used + bytes <= budget.limit / 4 * 3;
                if (plenty) {
                    add(bytes);
                }
                return plenty;
            }
        }
    }

    Memory(Budget budget) {
        this.budget = budget;
    }

    Budget budget() {
        return budget;
    }

    /** It lasts until it is resized to zero or the dataflow ends. */
    public Claim claim() {
        return new Claim();
    }

    public static DaybookException exhausted() {
        return Fault.of(
                        ErrorCode.OUT_OF_MEMORY,
                        "the rows to be looked up, joined, grouped or sorted do not fit in memory")
                .withHint("Give Java more, as in DAYBOOK_JAVA_OPTS=-Xmx16g, or select fewer rows.")
                .toException();
    }

    /** Sets what stops the dataflow when a smaller one needs its memory. */
    void onEviction(Runnable action) {
        stop = action;
    }

    void release() {
        budget.release(this);
    }
}
