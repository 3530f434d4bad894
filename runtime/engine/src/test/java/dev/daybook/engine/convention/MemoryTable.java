package dev.daybook.engine.convention;

import com.google.common.collect.Lists;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Rows held in memory, as a table of several splits that counts what is read from it. */
final class MemoryTable implements StoredTable {
    private final List<Column> columns;
    private final List<List<Object>> rows;
    private final int splitRows;
    private final AtomicLong valuesRead = new AtomicLong();
    private final AtomicLong splitsOpened = new AtomicLong();

    MemoryTable(List<ColumnType> types, List<List<Object>> rows, int splitRows) {
        this.columns = IntStream.range(0, types.size())
                .mapToObj(column -> new Column("c" + column, types.get(column)))
                .toList();
        this.rows = rows;
        this.splitRows = splitRows;
    }

    List<List<Object>> rows() {
        return rows;
    }

    long valuesRead() {
        return valuesRead.get();
    }

    long splitsOpened() {
        return splitsOpened.get();
    }

    @Override
    public String name() {
        return "table";
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<Part> parts() {
        List<Split> splits =
                Lists.partition(rows, splitRows).stream().<Split>map(Rows::new).toList();
        return List.of(
                new Part("memory", "memory", splits, new Algebra().expressions().bool(true)));
    }

    private final class Rows implements Split {
        private final List<List<Object>> own;

        Rows(List<List<Object>> own) {
            this.own = own;
        }

        @Override
        public OptionalLong rowCount() {
            return OptionalLong.of(own.size());
        }

        @Override
        public long byteSize() {
            return own.size();
        }

        @Override
        public ColumnStatistics statistics(int column) {
            List<Object> values = own.stream()
                    .map(row -> row.get(column))
                    .filter(Objects::nonNull)
                    .toList();
            return new ColumnStatistics(
                    values.stream().min(Values::compare).orElse(null),
                    values.stream().max(Values::compare).orElse(null),
                    values.size() < own.size(),
                    !values.isEmpty());
        }

        @Override
        public SplitReader open(int[] wanted) {
            splitsOpened.incrementAndGet();
            Iterator<List<List<Object>>> batches =
                    Lists.partition(own, Batch.TARGET_SIZE).iterator();
            return new SplitReader() {
                private List<List<Object>> batch = List.of();

                @Override
                public int next() {
                    batch = batches.hasNext() ? batches.next() : List.of();
                    return batch.size();
                }

                /** Batches of an odd size come as dictionaries. */
                @Override
                public Vector read(int column, int[] picked) {
                    VectorBuilder builder =
                            new VectorBuilder(columns.get(column).type(), batch.size());
                    batch.forEach(row -> builder.add(row.get(column)));
                    int[] positions = picked == null ? Gather.range(0, batch.size()) : picked;
                    valuesRead.addAndGet(positions.length);
                    return batch.size() % 2 == 1
                            ? new DictionaryVector(positions, builder.build())
                            : builder.build().take(positions);
                }

                @Override
                public void close() {}
            };
        }
    }
}
