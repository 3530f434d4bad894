package dev.daybook.scenario;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A table of rows that are in memory. It is its own only split. */
final class InlineTable implements StoredTable, Split {
    private final String name;
    private final List<Column> columns;
    private final Batch rows;
    private final RexNode always;

    InlineTable(String name, List<Column> own, List<List<@Nullable Object>> values, Expressions expressions) {
        this.name = name;
        this.columns = Stream.concat(own.stream(), Stream.of(POSITION)).toList();
        this.always = expressions.bool(true);
        List<Vector> vectors = new ArrayList<>();
        for (Column column : own) {
            VectorBuilder builder = new VectorBuilder(column.type(), values.size());
            values.forEach(row -> builder.add(row.get(vectors.size())));
            vectors.add(builder.build());
        }
        vectors.add(new LongVector(LongStream.range(0, values.size()).toArray(), null));
        rows = new Batch(values.size(), vectors);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<Part> parts() {
        return List.of(new Part(name, "scenario", List.of(this), always));
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(rows.size());
    }

    @Override
    public long byteSize() {
        return rows.size();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public SplitReader open(int[] wanted) {
        return new SplitReader() {
            private int[] batch = {};
            private int end;

            @Override
            public int next() {
                batch = Gather.range(end, Math.min(rows.size(), end + Batch.TARGET_SIZE));
                end += batch.length;
                return batch.length;
            }

            @Override
            public Vector read(int column, int @Nullable [] picked) {
                return rows.column(column).take(picked == null ? batch : Gather.ints(batch, picked));
            }

            @Override
            public void close() {}
        };
    }
}
