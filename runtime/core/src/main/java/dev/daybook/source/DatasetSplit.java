package dev.daybook.source;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A file's split, seen through its dataset's columns. The column after those is the rows' position in the table.
 *
 * @param firstRow the number of the file's rows before this split, which only a fault or a trace needs
 */
record DatasetSplit(Split stored, List<FileColumn> columns, LongSupplier firstRow, long firstPosition)
        implements Split {
    @Override
    public OptionalLong rowCount() {
        return stored.rowCount();
    }

    @Override
    public long byteSize() {
        return stored.byteSize();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return column == columns.size()
                ? ColumnStatistics.UNKNOWN
                : columns.get(column).statistics(stored);
    }

    @Override
    public Optional<StoredChunk> chunk(int column) {
        return isAsStored(column) ? stored.chunk(columns.get(column).position()) : Optional.empty();
    }

    @Override
    public List<Page> pages(int column) throws IOException {
        return isAsStored(column) ? stored.pages(columns.get(column).position()) : List.of();
    }

    @Override
    public boolean mayHoldAny(int column, List<Object> values) throws IOException {
        return !isAsStored(column) || stored.mayHoldAny(columns.get(column).position(), values);
    }

    private boolean isAsStored(int column) {
        return column < columns.size() && columns.get(column).isSoundAsStored(stored);
    }

    @Override
    public List<Split> divided(int rows) {
        List<Split> pieces = new ArrayList<>();
        long before = 0;
        for (Split piece : stored.divided(rows)) {
            long skipped = before;
            pieces.add(new DatasetSplit(piece, columns, () -> firstRow.getAsLong() + skipped, firstPosition + before));
            before += piece.rowCount().orElse(0);
        }
        return pieces;
    }

    @Override
    public SplitReader open(int[] wanted) throws IOException {
        return new Reader(stored.open(storedPositions(wanted)));
    }

    int[] storedPositions(int[] wanted) {
        return Arrays.stream(wanted)
                .filter(column -> column < columns.size())
                .map(column -> columns.get(column).position())
                .filter(position -> position >= 0)
                .toArray();
    }

    /** The rows of some of a file's splits. Those that do not know their size are read. */
    static long rowsOf(List<Split> earlier, String file) {
        long rows = 0;
        for (Split split : earlier) {
            rows += split.rowCount().orElseGet(() -> count(split, file));
        }
        return rows;
    }

    private static long count(Split split, String file) {
        try (SplitReader reader = split.open(new int[0])) {
            long rows = 0;
            for (int size = reader.next(); size > 0; size = reader.next()) {
                rows += size;
            }
            return rows;
        } catch (IOException e) {
            throw SystemFaults.reading(file, e);
        }
    }

    private final class Reader implements SplitReader {
        private final SplitReader reader;
        private final Map<Integer, ColumnCheck> checks = new HashMap<>();
        private final Map<Integer, FlatVector> constants = new HashMap<>();
        private long rowsBefore;
        private int size;

        Reader(SplitReader reader) {
            this.reader = reader;
        }

        @Override
        public int next() throws IOException {
            rowsBefore += size;
            size = reader.next();
            return size;
        }

        @Override
        public Vector read(int index, int @Nullable [] rows) throws IOException {
            int count = rows == null ? size : rows.length;
            if (index == columns.size()) {
                long[] positions = new long[count];
                for (int i = 0; i < count; i++) {
                    positions[i] = firstPosition + rowsBefore + (rows == null ? i : rows[i]);
                }
                return new LongVector(positions, null);
            }
            FileColumn column = columns.get(index);
            Vector values = column.position() >= 0
                    ? reader.read(column.position(), rows)
                    : new ConstantVector(
                            constants.computeIfAbsent(
                                    index,
                                    first -> ConstantVector.of(column.type(), column.constant(), 1)
                                            .value()),
                            count);
            return column.isVerbatim()
                    ? values
                    : checks.computeIfAbsent(index, first -> new ColumnCheck(column))
                            .apply(values, i -> firstRow.getAsLong() + rowsBefore + (rows == null ? i : rows[i]) + 1);
        }

        @Override
        public void forgetPages() {
            checks.clear();
            reader.forgetPages();
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
