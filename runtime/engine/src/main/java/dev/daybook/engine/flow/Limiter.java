package dev.daybook.engine.flow;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Passes on a stretch of its rows. A task can count them only in its turn, so until then it keeps them. */
public final class Limiter implements Operator {
    private static final int MAX_WAITING_ROWS = 1 << 16;

    private final long offset;
    private final long end;
    private final Operator downstream;
    private final BooleanSupplier downstreamSatisfied;
    private final AtomicLong seen = new AtomicLong();

    /** {@code downstreamSatisfied} tells when a later limit wants no more. */
    public Limiter(long offset, long end, Operator downstream, BooleanSupplier downstreamSatisfied) {
        this.downstreamSatisfied = downstreamSatisfied;
        this.offset = offset;
        this.end = end;
        this.downstream = downstream;
    }

    public boolean isSatisfied() {
        return seen.get() >= end;
    }

    @Override
    public Receiver open(Worker worker) {
        return new Receiver() {
            private final List<Batch> waiting = new ArrayList<>();
            private long rowsInTask;

            @Override
            public void accept(Batch batch) {
                if (rowsInTask == 0) {
                    worker.atTaskEnd(() -> {
                        rowsInTask = 0;
                        passOn(waiting, worker);
                    });
                }
                waiting.add(batch);
                rowsInTask += batch.size();
                if (rowsInTask >= Math.min(MAX_WAITING_ROWS, end - seen.get()) || worker.hasTurn()) {
                    passOn(waiting, worker);
                }
            }
        };
    }

    private void passOn(List<Batch> waiting, Worker worker) {
        List<Batch> due = List.copyOf(waiting);
        waiting.clear();
        if (due.isEmpty() || !worker.awaitTurn()) {
            return;
        }
        for (Batch batch : due) {
            long first = seen.getAndAdd(batch.size());
            int from = (int) Longs.constrainToRange(offset - first, 0, batch.size());
            int to = (int) Longs.constrainToRange(end - first, 0, batch.size());
            if (from < to) {
                Batch kept = to - from == batch.size() ? batch : batch.take(Gather.range(from, to));
                worker.until(
                        downstreamSatisfied, () -> worker.receiver(downstream).accept(kept));
            }
        }
    }
}
