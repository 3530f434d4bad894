package dev.daybook.engine.flow;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What one dataflow holds, counted against a budget that all of them share. When the budget runs out, one of them
 * waits or fails, before the JVM would fail whichever thread came next. None is ever stopped for one that began later.
 */
public final class Memory {
    private final Budget budget;
    private final long birth;
    private long held;
    private boolean evicted;
    private boolean released;
    private Runnable stop = () -> {};

    /** A number of bytes for dataflows to share. */
    public static final class Budget {
        /** The rest of the heap is for batches on their way, arrays being grown, caches and the collector. */
        public static final Budget HEAP = new Budget(Runtime.getRuntime().maxMemory() / 100 * 55);

        private static final int KILOBYTE = 1 << 10;
        private static final long SCAN_WAIT_MILLIS = 500;

        private final long limit;
        private final Set<Memory> holders = new HashSet<>();
        private final Duration patience;
        private final AtomicLong births = new AtomicLong();
        /** A quarter of the limit, in kilobytes. */
        private final Semaphore scans;

        private long used;

        public Budget(long limit) {
            this(limit, Duration.ofSeconds(10));
        }

        /** A dataflow waits so long for others to make room. */
        public Budget(long limit, Duration patience) {
            this.limit = limit;
            this.patience = patience;
            this.scans = new Semaphore(scanShare(limit), true);
        }

        private int scanShare(long bytes) {
            return Ints.saturatedCast(Math.min(bytes, limit / 4) / KILOBYTE);
        }

        public synchronized long used() {
            return used;
        }

        private synchronized void change(Memory memory, long bytes) {
            long deadline = System.nanoTime() + patience.toNanos();
            while (bytes > 0 && (used + bytes > limit || memory.evicted)) {
                List<Memory> larger = holders.stream()
                        .filter(holder -> holder.held > memory.held + bytes)
                        .toList();
                if (memory.evicted || larger.isEmpty() || deadline - System.nanoTime() <= 0) {
                    throw exhausted();
                }
                larger.stream()
                        .filter(holder -> holder.birth > memory.birth)
                        .max(Comparator.comparingLong(holder -> holder.held))
                        .ifPresent(largest -> {
                            largest.evicted = true;
                            DeepThreads.execute(largest.stop);
                        });
                awaitChange(deadline);
            }
            count(memory, bytes);
        }

        /** The last eighth is kept for the growth of those that are running. */
        private synchronized void admit(Memory memory, long bytes) {
            long deadline = System.nanoTime() + patience.toNanos();
            while (used + bytes > limit / 8 * 7) {
                if (memory.evicted || deadline - System.nanoTime() <= 0) {
                    throw Fault.of(
                                    ErrorCode.OUT_OF_MEMORY,
                                    "other queries and unread results hold the memory that this one needs")
                            .withHint("Close some, or give Java more, as in DAYBOOK_JAVA_OPTS=-Xmx16g.")
                            .toException();
                }
                awaitChange(deadline);
            }
            count(memory, bytes);
        }

        private synchronized void awaitChange(long deadline) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }

        private synchronized void count(Memory memory, long bytes) {
            if (memory.released) {
                return;
            }
            holders.add(memory);
            memory.held += bytes;
            used += bytes;
            if (bytes < 0) {
                notifyAll();
            }
        }

        private synchronized void refuse(Memory memory) {
            memory.evicted = true;
            notifyAll();
        }

        private synchronized void release(Memory memory) {
            used -= memory.held;
            memory.held = 0;
            memory.released = true;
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
        this.birth = budget.births.incrementAndGet();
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

    /** Waits for room to start a query, and throws {@code OUT_OF_MEMORY} if none comes. */
    void admit(long bytes) {
        budget.admit(this, Math.min(bytes, budget.limit / 16));
    }

    /** Counts what is held already, or no longer, and so can neither wait nor fail. */
    void count(long bytes) {
        budget.count(this, bytes);
    }

    /** Whether so little is in use that speed may be bought with memory. */
    boolean isAmple() {
        return budget.used() < budget.limit / 4;
    }

    /** Waits a moment for a turn at the scans' share of the budget. */
    boolean tryStartScan(long bytes) {
        boolean started = Uninterruptibles.tryAcquireUninterruptibly(
                budget.scans, budget.scanShare(bytes), Budget.SCAN_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        if (started) {
            count((long) budget.scanShare(bytes) * Budget.KILOBYTE);
        }
        return started;
    }

    boolean areScansWaiting() {
        return budget.scans.hasQueuedThreads();
    }

    void endScan(long bytes) {
        count((long) budget.scanShare(bytes) * -Budget.KILOBYTE);
        budget.scans.release(budget.scanShare(bytes));
    }

    /** Ends any wait for room, since the dataflow has been stopped. */
    void refuse() {
        budget.refuse(this);
    }

    /** Sets what stops the dataflow when an older and smaller one needs its memory. */
    void onEviction(Runnable action) {
        stop = action;
    }

    void release() {
        budget.release(this);
    }
}
