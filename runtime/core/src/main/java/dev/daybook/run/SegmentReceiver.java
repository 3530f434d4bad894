package dev.daybook.run;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.StoredRows;
import dev.daybook.engine.flow.Worker;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;

/** One worker's end of a file: encodes the rows of each task into segments. */
final class SegmentReceiver implements Operator.Receiver {
    /** What an encoded value is taken to hold in memory. */
    private static final int BYTES_PER_VALUE = 3;

    private final Worker worker;
    private final EncodingSink target;
    private final Supplier<FileEncoder.SegmentEncoder> segments;
    private long unsealed;
    private boolean sealsAtTaskEnd;
    private int encodedColumns;
    /** While columns are being copied, the rows at which the segment has to end. */
    private long copiedRows;

    SegmentReceiver(Worker worker, EncodingSink target) {
        this.worker = worker;
        this.target = target;
        this.segments = Suppliers.memoize(() -> target.encoder().newSegmentEncoder());
    }

    @Override
    public ImmutableBitSet announce(StoredRows rows) {
        Map<Integer, StoredChunk> copied = Map.copyOf(
                Maps.filterEntries(rows.chunks(), chunk -> target.encoder().canCopy(chunk.getKey(), chunk.getValue())));
        if (!copied.isEmpty() && worker.hasAllRows()) {
            seal();
            segments.get().copy(copied);
            copiedRows = rows.count();
            encodedColumns = -copied.size();
        }
        return ImmutableBitSet.of(copied.keySet());
    }

    @Override
    public void accept(Batch batch) {
        if (!worker.hasAllRows()) {
            return;
        }
        if (!sealsAtTaskEnd) {
            sealsAtTaskEnd = true;
            worker.atTaskEnd(() -> {
                sealsAtTaskEnd = false;
                seal();
            });
        }
        if (unsealed == 0) {
            encodedColumns += batch.columns().size();
        }
        target.writing(() -> segments.get().add(batch));
        unsealed += batch.size();
        if (copiedRows > 0 ? unsealed == copiedRows : segments.get().isFull()) {
            seal();
        }
    }

    private void seal() {
        long rows = unsealed;
        if (rows > 0 && worker.hasAllRows()) {
            checkState(copiedRows == 0 || copiedRows == rows, "%s rows were announced, and %s came", copiedRows, rows);
            target.writing(() -> {
                FileEncoder.Segment segment = segments.get().seal();
                worker.inOrder(
                        rows * Math.max(1, encodedColumns) * BYTES_PER_VALUE,
                        () -> target.writing(() -> target.append(segment, rows)));
            });
        }
        unsealed = 0;
        copiedRows = 0;
        encodedColumns = 0;
    }
}
