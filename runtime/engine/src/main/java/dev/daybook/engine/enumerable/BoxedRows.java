package dev.daybook.engine.enumerable;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Takes rows to Enumerable operators and back. Values keep all digits, and are equal as objects if they are equal in SQL. */
final class BoxedRows {
    private static final int BYTES_PER_ROW = 128;
    private static final int BYTES_PER_VALUE = 96;

    private final List<Column> columns;

    BoxedRows(List<Column> columns) {
        this.columns = columns;
    }

    List<@Nullable Object> row(Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (Column column : columns) {
            Object value = Boxing.get(batch.column(values.size()), column.type(), row);
            // The two zeros are different objects.
            values.add(value instanceof Double number ? Double.valueOf(number + 0.0) : value);
        }
        return values;
    }

    Batch batch(List<List<@Nullable Object>> rows) {
        List<Vector> vectors = new ArrayList<>();
        for (Column column : columns) {
            VectorBuilder values = new VectorBuilder(column.type(), rows.size());
            rows.forEach(row -> values.add(row.get(vectors.size())));
            vectors.add(values.build());
        }
        return new Batch(rows.size(), vectors);
    }

    /** Enough for the row in both of its forms. */
    static long bytes(List<@Nullable Object> row) {
        long bytes = BYTES_PER_ROW + (long) BYTES_PER_VALUE * row.size();
        for (Object value : row) {
            bytes += value instanceof String text
                    ? 4L * text.length()
                    : value instanceof ByteString raw ? 2L * raw.length() : 0;
        }
        return bytes;
    }
}
