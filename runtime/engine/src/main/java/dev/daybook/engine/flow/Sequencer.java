package dev.daybook.engine.flow;

import com.google.common.primitives.Longs;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs the actions that a stage's tasks submit, one at a time and in task order. A task that is far ahead waits. */
final class Sequencer {
    /** Workers idle unless a whole task's output can wait, and as CSV that is some 100 MB. */
    private static final long MAX_WAITING_BYTES =
            Longs.constrainToRange(Runtime.getRuntime().maxMemory() / 32, 48L << 20, 256L << 20);

    private final Map<Integer, Queue<Action>> waiting = new HashMap<>();
    private final BitSet finished = new BitSet();
    private int head;
    private long waitingBytes;
    private boolean running;
    private boolean abandoned;

    private record Action(long bytes, Runnable work) {}

    void submit(int task, long bytes, Runnable work) {
        synchronized (this) {
            // The first unfinished task waits only for an action that is running, so some thread always moves.
            while (!abandoned && waitingBytes >= MAX_WAITING_BYTES && (task != head || running)) {
                await();
            }
            waiting.computeIfAbsent(task, first -> new ArrayDeque<>()).add(new Action(bytes, work));
            waitingBytes += bytes;
        }
        runDueActions();
    }

    synchronized boolean isHead(int task) {
        return task == head;
    }

    synchronized void awaitHead(int task) {
        while (!abandoned && task != head) {
            await();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // the callers loop
    private synchronized void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    void finish(int task) {
        synchronized (this) {
            finished.set(task);
        }
        runDueActions();
    }

    /** Releases the waiting threads, and runs nothing more. */
    synchronized void abandon() {
        abandoned = true;
        waiting.clear();
        notifyAll();
    }

    private void runDueActions() {
        for (Action action = claim(); action != null; action = claim()) {
            action.work().run();
            release(action);
        }
    }

    private synchronized @Nullable Action claim() {
        while (!running && !abandoned) {
            Queue<Action> due = waiting.get(head);
            if (due != null && !due.isEmpty()) {
                running = true;
                return due.remove();
            }
            if (!finished.get(head)) {
                break;
            }
            waiting.remove(head++);
            notifyAll();
        }
        return null;
    }

    private synchronized void release(Action action) {
        running = false;
        waitingBytes -= action.bytes();
        notifyAll();
    }
}
