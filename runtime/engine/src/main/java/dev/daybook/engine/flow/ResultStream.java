package dev.daybook.engine.flow;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Footprint;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a dataflow on other threads, and hands its rows to a reader in order. It stays only a bounded way ahead. */
public final class ResultStream implements AutoCloseable {
    /** The bytes of the rows that are next for the reader, and again of those that later tasks have made early. */
    private static final long AHEAD = 1 << 20;

    /** The latter, while the reader is keeping up and memory is ample. */
    private static final long FAR_AHEAD = 16 << 20;

    /** What is charged from the start, for the batches that the workers and the reader have in hand. */
    private static final long IN_HAND = 2 << 20;

    /** A reader that takes nothing for this long has paused. */
    private static final long PAUSE_MILLIS = 100;

    private final Queue<Sized> waiting = new ArrayDeque<>();
    private final Execution execution;
    private final Memory memory;
    private long waitingBytes;
    private long earlyBytes;
    private boolean ended;
    private boolean cancelled;
    private boolean refusing;

    private @Nullable Throwable failure;

    private record Sized(Batch batch, long bytes) {}

    private ResultStream(Function<Operator, Dataflow> wiring, int threads) {
        Dataflow flow = wiring.apply(worker -> batch -> accept(worker, batch));
        memory = flow.memory();
        flow.startWith(() -> memory.admit(IN_HAND));
        // The last rows stay counted until few are left.
        flow.atEnd(() -> awaitRoom(Long.MAX_VALUE));
        execution = new Execution(flow, threads, Progress.IGNORED, this::refuseRows, /* pausable= */ true);
    }

    /** Starts the dataflow that {@code wiring} makes, given the operator that takes the result. */
    public static ResultStream start(Function<Operator, Dataflow> wiring, int threads) {
        ResultStream stream = new ResultStream(wiring, threads);
        DeepThreads.execute(stream::produce);
        return stream;
    }

    /** Waits for the next rows; null after the last. A fault is thrown as a {@link DaybookException}. */
    public synchronized @Nullable Batch next() {
        while (waiting.isEmpty() && !ended && !cancelled) {
            await(Long.MAX_VALUE);
        }
        if (cancelled) {
            throw Fault.of(ErrorCode.CANCELLED, "the query was cancelled").toException();
        }
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
        Sized next = waiting.poll();
        if (next == null) {
            return null;
        }
        waitingBytes -= next.bytes();
        memory.count(-next.bytes());
        notifyAll();
        return next.batch();
    }

    /** Stops the work, from any thread. {@link #next} then throws {@code CANCELLED}, also where it is waiting. */
    public synchronized void cancel() {
        cancelled = true;
        waiting.clear();
        execution.cancel();
    }

    /** Does not wait: the workers let go of their memory and files when they finish the batch at hand. */
    @Override
    public void close() {
        cancel();
    }

    private void produce() {
        Throwable cause;
        try {
            cause = execution.run().failure();
        } catch (OutOfMemoryError e) {
            cause = Memory.exhausted();
        } catch (RuntimeException | Error e) {
            cause = e;
        }
        end(cause);
    }

    private synchronized void end(@Nullable Throwable cause) {
        failure = cause;
        ended = true;
        notifyAll();
    }

    private synchronized void refuseRows() {
        refusing = true;
        notifyAll();
    }

    private void accept(Worker worker, Batch made) {
        // Full batches follow one another through a page, so together they keep little more alive than their own text.
        boolean dense = made.size() >= Batch.TARGET_SIZE && memory.isAmple();
        Batch batch = Compaction.of(made, /* copyText= */ !dense);
        Sized sized = new Sized(batch, new Footprint().add(batch));
        boolean goOn = add(sized.bytes());
        worker.inOrder(0, () -> put(sized));
        if (!goOn && worker.awaitTurn() && !awaitRoom(PAUSE_MILLIS)) {
            worker.buffers().drop();
            awaitRoom(Long.MAX_VALUE);
        }
    }

    /** Counts a batch that is not yet in its place, and says whether there is room for another. */
    private synchronized boolean add(long bytes) {
        memory.count(bytes);
        earlyBytes += bytes;
        return waitingBytes < AHEAD && earlyBytes < (memory.isAmple() ? FAR_AHEAD : AHEAD);
    }

    private synchronized void put(Sized sized) {
        earlyBytes -= sized.bytes();
        if (!refusing) {
            waiting.add(sized);
            waitingBytes += sized.bytes();
            notifyAll();
        }
    }

    private synchronized boolean awaitRoom(long millis) {
        Stopwatch waited = Stopwatch.createStarted();
        while (waitingBytes >= AHEAD && !refusing) {
            long left = millis - waited.elapsed().toMillis();
            if (left <= 0) {
                return false;
            }
            await(left);
        }
        return true;
    }

    @SuppressWarnings("WaitNotInLoop") // the callers loop
    private synchronized void await(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancel();
        }
    }
}
