package dev.daybook.driver.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** The rows of a metadata result, which Avatica gives as lists of text, integers and booleans. */
public final class ListedRows implements Chunks {
    private @Nullable Chunk unread;

    public ListedRows(List<ColumnMetaData> columns, Iterable<Object> rows) {
        List<List<?>> lists = new ArrayList<>();
        rows.forEach(row -> lists.add((List<?>) row));
        List<Chunk.Part> parts = new ArrayList<>();
        for (ColumnMetaData column : columns) {
            Object[] values = lists.stream().map(row -> row.get(column.ordinal)).toArray();
            parts.add(new Chunk.Part(cells(ValueKind.of(column), values), null));
        }
        unread = lists.isEmpty() ? null : new Chunk(lists.size(), parts);
    }

    private static Cells cells(ValueKind kind, @Nullable Object[] values) {
        boolean[] nulls = new boolean[values.length];
        boolean[] truths = new boolean[values.length];
        for (int row = 0; row < values.length; row++) {
            nulls[row] = values[row] == null;
            truths[row] = values[row] instanceof Boolean truth && truth;
        }
        if (kind.isInteger()) {
            return new Cells.Longs(
                    Arrays.stream(values)
                            .mapToLong(value -> value instanceof Number number ? number.longValue() : 0)
                            .toArray(),
                    nulls);
        }
        return kind == ValueKind.BOOLEAN ? new Cells.Booleans(truths, nulls) : text(values, nulls);
    }

    private static Cells text(@Nullable Object[] values, boolean[] nulls) {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        int[] starts = new int[values.length];
        int[] lengths = new int[values.length];
        for (int row = 0; row < values.length; row++) {
            starts[row] = data.size();
            data.writeBytes(Objects.toString(values[row], "").getBytes(UTF_8));
            lengths[row] = data.size() - starts[row];
        }
        return new Cells.Bytes(data.toByteArray(), starts, lengths, nulls);
    }

    @Override
    public @Nullable Chunk next() {
        Chunk chunk = unread;
        unread = null;
        return chunk;
    }

    @Override
    public void close() {
        unread = null;
    }
}
