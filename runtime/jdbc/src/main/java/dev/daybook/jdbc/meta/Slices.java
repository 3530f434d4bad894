package dev.daybook.jdbc.meta;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.driver.column.Cells;
import dev.daybook.driver.column.Chunk;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a query's batches to the size of a frame, so that neither side needs much memory for one. */
public final class Slices {
    /** A frame is larger only if one row is. */
    public static final long FRAME_BYTES = 4 << 20;

    private final GuardedQuery query;
    private Batch batch = new Batch(0, List.of());
    private long[] rowBytes = {};
    private int taken;
    private long bytesTaken;

    public Slices(GuardedQuery query) {
        this.query = query;
    }

    /** At least one row, unless there are no more. */
    public @Nullable Batch next(int mostRows, long mostBytes) {
        query.throwIfStopped();
        if (taken == batch.size()) {
            Batch next = query.next();
            if (next == null) {
                return null;
            }
            batch = next;
            rowBytes = rowBytes(next);
            taken = 0;
        }
        int from = taken;
        long bytes = rowBytes[taken++];
        while (taken < batch.size() && taken - from < mostRows && bytes + rowBytes[taken] <= mostBytes) {
            bytes += rowBytes[taken++];
        }
        bytesTaken += bytes;
        return taken - from == batch.size()
                ? batch
                : batch.take(IntStream.range(from, taken).toArray());
    }

    long bytesTaken() {
        return bytesTaken;
    }

    private static long[] rowBytes(Batch batch) {
        long[] bytes = new long[batch.size()];
        Arrays.fill(bytes, (long) batch.columns().size() * Long.BYTES);
        for (Vector vector : batch.columns()) {
            Chunk.Part part = Chunking.part(vector);
            if (part.cells() instanceof Cells.Bytes text) {
                int[] lengths = text.lengths();
                int[] ids = part.ids();
                for (int row = 0; row < bytes.length; row++) {
                    bytes[row] += lengths[ids == null ? row : ids[row]];
                }
            }
        }
        return bytes;
    }
}
