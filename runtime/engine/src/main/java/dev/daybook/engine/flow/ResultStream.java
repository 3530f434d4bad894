package dev.daybook.engine.flow;

import com.google.common.base.Throwables;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a dataflow on other threads, and hands its rows to a reader in order. It stays only a bounded way ahead. */
public final class ResultStream implements AutoCloseable {
    private static final int MAX_WAITING_BATCHES = 16;

    /** Generous, since text keeps its whole page alive. */
    private static final long BYTES_PER_VALUE = 32;

    private final Queue<Batch> waiting = new ArrayDeque<>();
    private final Execution execution;
    private boolean ended;
    private boolean cancelled;
    private boolean refusing;
    private @Nullable Throwable failure;

    private ResultStream(Function<Operator, Dataflow> wiring, int threads) {
        Operator sink = worker -> batch ->
                worker.inOrder(BYTES_PER_VALUE * batch.size() * (batch.columns().size() + 1), () -> put(batch));
        execution = new Execution(wiring.apply(sink), threads, Progress.IGNORED, this::refuseRows);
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
            await();
        }
        if (cancelled) {
            throw Fault.of(ErrorCode.CANCELLED, "the query was cancelled").toException();
        }
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
        notifyAll();
        return waiting.poll();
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

    private synchronized void put(Batch batch) {
        while (waiting.size() >= MAX_WAITING_BATCHES && !refusing) {
            await();
        }
        if (!refusing) {
            waiting.add(batch);
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // the callers loop
    private synchronized void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancel();
        }
    }
}
