package dev.daybook.engine.flow;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.error.DaybookException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** What one thread knows while it runs tasks. */
public final class Worker {
    private final FirstFailure failures;
    private final LongConsumer progress;
    private final IdentityHashMap<Operator, Operator.Receiver> receivers = new IdentityHashMap<>();
    private final List<Runnable> endings = new ArrayList<>();
    private final long[] nanosByTree;
    private Sequencer sequencer = new Sequencer();
    private final Memory memory;
    private final ScanBuffers buffers;
    private Dataflow.@Nullable Stage stage;
    private BooleanSupplier satisfied = () -> false;
    private int taskInStage;
    private long task;
    private int tree = -1;
    private long enteredAt;

    Worker(FirstFailure failures, Memory memory, boolean pausable, int trees, LongConsumer progress) {
        this.buffers = new ScanBuffers(pausable ? memory : null, this::isWanted);
        this.memory = memory;
        this.failures = failures;
        this.progress = progress;
        this.nanosByTree = new long[trees];
    }

    public Operator.Receiver receiver(Operator operator) {
        Operator.Receiver receiver = receivers.get(operator);
        if (receiver == null) {
            receiver = operator.open(this);
            receivers.put(operator, receiver);
        }
        return receiver;
    }

    /** A receiver whose failure costs one batch, after which {@link #isWanted} says whether to go on. */
    Operator.Receiver receiverWithin(int owner, Operator operator) {
        Operator.Receiver receiver = receiver(operator);
        return new Operator.Receiver() {
            @Override
            public void accept(Batch batch) {
                within(owner, () -> receiver.accept(batch));
            }

            @Override
            public ImmutableBitSet announce(StoredRows rows) {
                return receiver.announce(rows);
            }
        };
    }

    /** False if the current tree has failed, and runs on only to find an earlier failure. */
    public boolean hasAllRows() {
        return failures.isWhole(tree);
    }

    /** False once the current task should stop, because of a failure, a cancellation or a limit. */
    public boolean isWanted() {
        return failures.isLive(tree, task) && !satisfied.getAsBoolean();
    }

    public Memory memory() {
        return memory;
    }

    public ScanBuffers buffers() {
        return buffers;
    }

    public Dataflow.Stage stage() {
        return requireNonNull(stage);
    }

    public int taskInStage() {
        return taskInStage;
    }

    /** Rises in row order, over all stages. */
    public long taskNumber() {
        return task;
    }

    /** Whether all earlier tasks have finished. */
    boolean hasTurn() {
        return sequencer.isHead(taskInStage);
    }

    /** Waits for them; false if the task should stop instead. */
    boolean awaitTurn() {
        if (!hasTurn()) {
            // An earlier task may be waiting for this very room.
            buffers.drop();
        }
        sequencer.awaitHead(taskInStage);
        return isWanted();
    }

    /**
     * Runs an action after those of all earlier tasks and never beside another, perhaps later and on another thread.
     *
     * @param bytes roughly the memory that the action holds until then
     */
    public void inOrder(long bytes, Runnable action) {
        int owner = tree;
        long submitter = task;
        sequencer.submit(taskInStage, bytes, () -> attempt(owner, submitter, action));
    }

    /** Runs an action on this thread when the current task has produced its last batch. */
    public void atTaskEnd(Runnable action) {
        int owner = tree;
        BooleanSupplier done = satisfied;
        endings.add(() -> until(done, () -> within(owner, action)));
    }

    /** Does work downstream of a limit, which only the limits further down may stop. */
    void until(BooleanSupplier done, Runnable work) {
        BooleanSupplier upstream = satisfied;
        satisfied = done;
        try {
            work.run();
        } finally {
            satisfied = upstream;
        }
    }

    public void advance(long work) {
        progress.accept(work);
    }

    /** Runs a task, whose number rises over all stages. */
    void run(Dataflow.Stage owner, long number, int numberInStage, Sequencer stageSequencer, Runnable work) {
        task = number;
        taskInStage = numberInStage;
        sequencer = stageSequencer;
        stage = owner;
        satisfied = owner.satisfied();
        within(owner.tree(), work);
        // An ending that passes rows on may cause further ones.
        for (int i = 0; i < endings.size(); i++) {
            endings.get(i).run();
        }
        endings.clear();
        sequencer.finish(numberInStage);
    }

    /** Does work of a tree, which is charged with its time and its failure. */
    void within(int inner, Runnable work) {
        int outer = enter(inner);
        attempt(inner, task, work);
        enter(outer);
    }

    long nanosIn(int someTree) {
        return nanosByTree[someTree];
    }

    private void attempt(int owner, long number, Runnable work) {
        if (failures.isLive(owner, number)) {
            try {
                work.run();
            } catch (DaybookException e) {
                failures.record(owner, number, e);
            }
        }
    }

    private int enter(int next) {
        long now = System.nanoTime();
        int previous = tree;
        if (previous >= 0) {
            nanosByTree[previous] += now - enteredAt;
        }
        enteredAt = now;
        tree = next;
        return previous;
    }
}
