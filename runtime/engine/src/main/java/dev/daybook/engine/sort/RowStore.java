package dev.daybook.engine.sort;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Footprint;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Parallel;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Collects rows in their order, into one batch. */
public final class RowStore implements Operator {
    /** What sorting or indexing a row takes, on top of its values. */
    private static final int BYTES_PER_ROW = 36;

    private final Queue<Memory.Claim> claims = new ConcurrentLinkedQueue<>();
    private final List<Column> columns;
    private final List<Batch> batches = new ArrayList<>();

    public RowStore(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public Receiver open(Worker worker) {
        UnaryOperator<Batch> keeper = keeper(worker);
        return batch -> {
            Batch kept = keeper.apply(batch);
            worker.inOrder(0, () -> add(kept));
        };
    }

    /** Readies one worker's batches to be added, and charges their memory. */
    public UnaryOperator<Batch> keeper(Worker worker) {
        Memory.Claim claim = worker.memory().claim();
        claims.add(claim);
        Footprint footprint = new Footprint();
        return batch -> {
            Batch kept = detached(batch);
            claim.add(footprint.add(kept) + (long) BYTES_PER_ROW * kept.size());
            return kept;
        };
    }

    /** The same rows, without a hold on the pages that they were read from. */
    public static Batch detached(Batch batch) {
        return new Batch(
                batch.size(),
                batch.columns().stream().map(Concatenation::detached).toList());
    }

    /** To be called when the drained rows are no longer held. */
    public void release() {
        claims.forEach(claim -> claim.resize(0));
    }

    public void add(Batch batch) {
        batches.add(batch);
    }

    /** The rows so far, which the store then forgets. */
    public Batch drain() {
        int size = Capacity.exactly(batches.stream().mapToLong(Batch::size).sum());
        List<List<Vector>> pieces = IntStream.range(0, columns.size())
                .<List<Vector>>mapToObj(
                        column -> new ArrayList<>(Lists.transform(batches, batch -> batch.column(column))))
                .toList();
        batches.clear();
        List<Vector> joined = Parallel.map(columns.size(), size, column -> {
            Vector whole =
                    Concatenation.of(pieces.get(column), columns.get(column).type(), size);
            pieces.get(column).clear();
            return whole;
        });
        return new Batch(size, joined);
    }
}
