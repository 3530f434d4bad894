package dev.daybook.engine.window;

import com.google.common.primitives.Ints;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Footprint;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Collects some columns of a window's input. Partitions are numbered as the rows come, so their keys need not be held. */
final class PartitionedRows implements Operator {
    private final List<Integer> keys;
    private final List<Integer> held;
    private final RowStore store;
    private final Memory.Claim tableClaim;
    private final List<int[]> numbers = new ArrayList<>();
    private KeyTable table;

    /** Partitions are numbered from 0, in the order of their first rows. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Drained(Batch rows, int[] partitionOf, int partitions) {}

    PartitionedRows(List<Column> input, List<Integer> keys, List<Integer> held, Memory memory) {
        this.keys = keys;
        this.held = held;
        this.store = new RowStore(held.stream().map(input::get).toList());
        this.table =
                new KeyTable(keys.stream().map(key -> input.get(key).type()).toList());
        this.tableClaim = memory.claim();
    }

    @Override
    public Receiver open(Worker worker) {
        UnaryOperator<Batch> keeper = store.keeper(worker);
        Footprint waiting = new Footprint();
        return batch -> {
            Batch kept = keeper.apply(batch.pick(held));
            Batch keyValues = batch.pick(keys);
            worker.inOrder(waiting.add(keyValues), () -> {
                numbers.add(table.add(keyValues));
                store.add(kept);
                tableClaim.resize(table.bytes());
            });
        };
    }

    /** The rows so far, which are then forgotten. */
    Drained drain() {
        int partitions = table.size();
        table = new KeyTable(List.of());
        tableClaim.resize(0);
        Batch rows = store.drain();
        int[] partitionOf = Ints.concat(numbers.toArray(int[][]::new));
        numbers.clear();
        return new Drained(rows, partitionOf, partitions);
    }

    /** To be called when the drained rows are no longer held. */
    void release() {
        store.release();
    }
}
