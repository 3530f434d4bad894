package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import java.util.function.Supplier;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;

/** Rows that are in memory by the time that they are read. */
final class HeldRows extends AbstractRelNode implements ColumnarRel {
    private final Supplier<Batch> rows;

    HeldRows(RelNode original, Supplier<Batch> rows) {
        super(original.getCluster(), ColumnarRel.traitsFor(original));
        this.rowType = original.getRowType();
        this.rows = rows;
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        flow.addStage(workers -> Task.covering(rows.get().size(), workers, rows.get()::take), downstream);
    }
}
