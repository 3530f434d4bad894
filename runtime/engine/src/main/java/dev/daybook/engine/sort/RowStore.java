package dev.daybook.engine.sort;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Collects rows in their order, into one batch. */
public final class RowStore implements Operator {
    private final List<Column> columns;
    private final List<Batch> batches = new ArrayList<>();

    public RowStore(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public Receiver open(Worker worker) {
        return batch -> {
            Batch kept = detached(batch);
            worker.inOrder(0, () -> add(kept));
        };
    }

    /** The same rows, without a hold on the pages that they were read from. */
    public static Batch detached(Batch batch) {
        return new Batch(
                batch.size(),
                batch.columns().stream().map(Concatenation::detached).toList());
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
        IntStream each = IntStream.range(0, columns.size());
        List<Vector> joined = (size > Task.MIN_ROWS ? each.parallel() : each)
                .mapToObj(column -> {
                    Vector whole = Concatenation.of(
                            pieces.get(column), columns.get(column).type(), size);
                    pieces.get(column).clear();
                    return whole;
                })
                .toList();
        return new Batch(size, joined);
    }
}
