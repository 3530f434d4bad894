package dev.daybook.jdbc.meta;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.type.Column;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** A result as Avatica's own clients read it: frames of rows, with times in milliseconds. */
final class RowFrames {
    private static final int DEFAULT_ROWS = 1_000;
    /** Far fewer than a columnar frame's, since each value becomes several objects. */
    private static final int MOST_VALUES = 100_000;

    private static final long MICROS_PER_MILLI = 1_000;

    private final List<Column> columns;
    private final Slices slices;
    private long position;

    RowFrames(GuardedQuery query) {
        this.columns = query.columns();
        this.slices = new Slices(query);
    }

    /** Empty unless the offset is that of the next row: a request that was sent twice must not skip a frame. */
    synchronized Optional<Meta.Frame> fetch(long offset, int requested) {
        if (offset != position) {
            return Optional.empty();
        }
        int most = Math.max(1, Math.min(requested > 0 ? requested : DEFAULT_ROWS, MOST_VALUES / columns.size()));
        long full = slices.bytesTaken() + Slices.FRAME_BYTES;
        List<Object> rows = new ArrayList<>();
        boolean done = false;
        // If this fails part of the way, the rows taken are gone, and no offset may go on from there.
        position = Long.MIN_VALUE;
        while (!done && rows.size() < most && slices.bytesTaken() < full) {
            Batch batch = slices.next(most - rows.size(), full - slices.bytesTaken());
            done = batch == null;
            for (int row = 0; batch != null && row < batch.size(); row++) {
                rows.add(row(batch, row));
            }
        }
        position = offset + rows.size();
        return Optional.of(new Meta.Frame(offset, done, rows));
    }

    private List<@Nullable Object> row(Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            values.add(serial(Boxing.get(batch.column(i), columns.get(i).type(), row)));
        }
        return values;
    }

    private static @Nullable Object serial(@Nullable Object value) {
        if (value instanceof LocalDate) {
            return (int) Boxing.toLong(value);
        } else if (value instanceof LocalTime) {
            return (int) (Boxing.toLong(value) / MICROS_PER_MILLI);
        } else if (value instanceof LocalDateTime) {
            return Math.floorDiv(Boxing.toLong(value), MICROS_PER_MILLI);
        }
        return value instanceof ByteString bytes ? bytes.getBytes() : value;
    }
}
