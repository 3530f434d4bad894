package dev.daybook.engine.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.daybook.planner.error.DaybookException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a dataflow once. The calling thread is the first worker, and interrupting it cancels the run. */
public final class Execution {
    /** What a worker needs for the row groups that it decodes and encodes. */
    private static final long HEAP_FOR_A_WORKER = 128L << 20;

    /** What each further worker of a run is charged, so that a crowd of runs gets one each and not one for every core. */
    private static final long BUFFERS_OF_A_WORKER = 16L << 20;

    private final FirstFailure failures;
    private final List<Dataflow.Stage> stages;
    private final List<Worker> workers = new ArrayList<>();
    private final int trees;
    private final Dataflow flow;
    private final Runnable onAbort;
    private final boolean pausable;
    private volatile Sequencer sequencer = new Sequencer();
    private volatile @Nullable Thread caller;
    private long tasksBegun;

    /**
     * How a run ended.
     *
     * @param completeTrees how many trees, from the first, delivered all of their rows
     * @param times each tree's own share of the work, summed over the workers
     */
    public record Outcome(int completeTrees, @Nullable DaybookException failure, List<Duration> times) {}

    /**
     * @param onAbort releases any sink that is waiting, since its rows are no longer wanted
     * @param pausable whether a reader sets the pace, so that workers are charged only while they scan
     */
    Execution(Dataflow flow, int threads, Progress progress, Runnable onAbort, boolean pausable) {
        this.pausable = pausable;
        this.onAbort = onAbort;
        this.flow = flow;
        stages = new ArrayList<>(flow.stages());
        trees = flow.trees();
        failures = new FirstFailure(flow.firstOperations());
        long total = stages.stream().mapToLong(stage -> stage.source().work()).sum();
        AtomicLong done = new AtomicLong();
        for (int i = 0; i < threads; i++) {
            workers.add(new Worker(failures, flow.memory(), pausable, trees, work -> {
                if (requireNonNull(caller).isInterrupted()) {
                    throw new CancellationException();
                }
                progress.update(done.addAndGet(work), total);
            }));
        }
    }

    /** A thread for each core, as far as the heap allows. */
    public static int defaultThreads() {
        Runtime runtime = Runtime.getRuntime();
        return (int) Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_FOR_A_WORKER));
    }

    /** Throws {@link CancellationException} if interrupted. That, and any error that is not a fault, stops all trees. */
    public static Outcome run(Dataflow flow, int threads, Progress progress) {
        return new Execution(flow, threads, progress, () -> {}, /* pausable= */ false).run();
    }

    /** Stops all trees, from any thread. */
    void cancel() {
        abort(new CancellationException());
    }

    private void abort(Throwable cause) {
        failures.abort(cause);
        sequencer.abandon();
        flow.memory().refuse();
        onAbort.run();
    }

    Outcome run() {
        caller = Thread.currentThread();
        flow.memory().onEviction(() -> abort(Memory.exhausted()));
        try {
            return runStages();
        } finally {
            workers.clear();
            stages.clear();
            flow.release();
        }
    }

    private Outcome runStages() {
        for (Dataflow.Stage stage : stages) {
            if (stage.satisfied().getAsBoolean()) {
                continue;
            }
            List<Task> tasks = new ArrayList<>();
            workers.get(0)
                    .run(
                            stage,
                            tasksBegun++,
                            0,
                            new Sequencer(),
                            () -> tasks.addAll(stage.source().tasks(workers.size())));
            runTasks(stage, tasks);
            Throwable fatal = failures.fatal();
            if (fatal != null) {
                Throwables.throwIfUnchecked(fatal);
            }
        }
        List<Duration> times = IntStream.range(0, trees)
                .mapToObj(tree -> Duration.ofNanos(workers.stream()
                        .mapToLong(worker -> worker.nanosIn(tree))
                        .sum()))
                .toList();
        FirstFailure.Failure failure = failures.first();
        return failure == null ? new Outcome(trees, null, times) : new Outcome(failure.tree(), failure.cause(), times);
    }

    private void runTasks(Dataflow.Stage stage, List<Task> tasks) {
        sequencer = new Sequencer();
        AtomicInteger next = new AtomicInteger();
        long first = tasksBegun;
        tasksBegun += tasks.size();
        Consumer<Worker> takeTasks = worker -> {
            try {
                for (int index = next.getAndIncrement();
                        index < tasks.size() && failures.fatal() == null;
                        index = next.getAndIncrement()) {
                    Task task = stage.satisfied().getAsBoolean() ? (idle, receiver) -> {} : tasks.get(index);
                    worker.advance(0);
                    worker.run(
                            stage,
                            first + index,
                            index,
                            sequencer,
                            () -> task.run(worker, worker.receiverWithin(stage.tree(), stage.downstream())));
                }
            } catch (RuntimeException | Error e) {
                abort(e);
            }
        };
        Memory.Claim helpers = flow.memory().claim();
        int crew = 1;
        while (crew < Math.min(workers.size(), tasks.size())
                && helpers.addIfPlenty(pausable ? 0 : BUFFERS_OF_A_WORKER)) {
            crew++;
        }
        Crew.run(workers.subList(0, crew), takeTasks, this::cancel);
        helpers.resize(0);
    }
}
