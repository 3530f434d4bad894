package dev.daybook.engine.flow;

import dev.daybook.adapters.vector.Batch;
import org.apache.calcite.util.ImmutableBitSet;

/** A step that batches are pushed through or into. It is shared by all workers, each of which has its own receiver. */
public interface Operator {
    /** Called once for each worker, on that worker's thread. */
    Receiver open(Worker worker);

    /** One worker's end of an operator. */
    interface Receiver {
        /** Takes a batch that is not empty. Within a task, batches come in row order. */
        void accept(Batch batch);

        /** Returns the columns whose values it can do without, and which may hold anything in the announced rows. */
        default ImmutableBitSet announce(StoredRows rows) {
            return ImmutableBitSet.of();
        }
    }
}
