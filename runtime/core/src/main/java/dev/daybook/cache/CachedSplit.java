package dev.daybook.cache;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Footprint;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A split whose columns come from memory where they can. A column is decoded whole by one reader, so its batches share
 * one dictionary, in this query and in later ones.
 *
 * @param key tells these rows from all others
 */
record CachedSplit(Split stored, Object key, BoundedStore store) implements Split {
    /** Always the same, so that queries which want different sizes still find each other's pieces. */
    private static final int ROWS_IN_A_PIECE = 1 << 17;

    private static final int LARGE_DICTIONARY = 2 * Batch.TARGET_SIZE;

    private static final int BYTES_PER_PAGE = 200;

    private record Decoded(List<Vector> batches) {}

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
        return stored.statistics(column);
    }

    @Override
    @SuppressWarnings("unchecked") // nothing else is kept under this key
    public List<Page> pages(int column) throws IOException {
        Object index = List.of(key, "pages", column);
        if (store.get(index) instanceof List<?> known) {
            return (List<Page>) known;
        }
        List<Page> pages = stored.pages(column);
        store.put(index, pages, BYTES_PER_PAGE * (pages.size() + 1L));
        return pages;
    }

    @Override
    public boolean mayHoldAny(int column, List<Object> values) throws IOException {
        return store.get(Map.entry(key, column)) != null || stored.mayHoldAny(column, values);
    }

    @Override
    public List<Split> divided(int rows) {
        List<Split> pieces = new ArrayList<>();
        for (Split piece : stored.divided(ROWS_IN_A_PIECE)) {
            pieces.add(new CachedSplit(piece, List.of(key, pieces.size()), store));
        }
        return pieces;
    }

    @Override
    public SplitReader open(int[] columns) {
        return new Reader(columns);
    }

    private Optional<Decoded> find(int column, boolean fewRows) throws IOException {
        Object chunk = Map.entry(key, column);
        if (store.get(chunk) instanceof Decoded known) {
            return Optional.of(known);
        }
        if (!store.admits(chunk, rowCount().orElseThrow() * Long.BYTES, fewRows)) {
            return Optional.empty();
        }
        List<Vector> batches = new ArrayList<>();
        Footprint footprint = new Footprint();
        long bytes = 0;
        try (SplitReader reader = stored.open(new int[] {column})) {
            for (int size = reader.next(); size > 0; size = reader.next()) {
                checkState(size == sizeOf(batches.size()), "a batch of an unexpected size");
                Vector values = quickest(reader.read(column, null));
                batches.add(values);
                bytes += footprint.add(new Batch(size, List.of(values)));
            }
        } catch (DaybookException e) {
            // The damage may lie in rows that the query never reads.
            return Optional.empty();
        }
        Decoded decoded = new Decoded(batches);
        store.put(chunk, decoded, bytes);
        return Optional.of(decoded);
    }

    /** Numbers that hardly repeat gain nothing from their dictionary, and would be looked up in it by every query. */
    private static Vector quickest(Vector values) {
        return values instanceof DictionaryVector encoded
                        && encoded.entries() instanceof LongVector
                        && encoded.entries().size() > LARGE_DICTIONARY
                ? values.flatten()
                : values;
    }

    private int sizeOf(int batch) {
        return (int) Longs.constrainToRange(
                rowCount().orElseThrow() - (long) batch * Batch.TARGET_SIZE, 0, Batch.TARGET_SIZE);
    }

    /** Opens the file only for a column that is not in memory. */
    private final class Reader implements SplitReader {
        private final int[] columns;
        private final Map<Integer, Optional<Decoded>> found = new HashMap<>();
        private @Nullable SplitReader file;
        private int batch = -1;
        private int batchInFile = -1;

        Reader(int[] columns) {
            this.columns = columns;
        }

        @Override
        public int next() {
            return sizeOf(++batch);
        }

        @Override
        public Vector read(int column, int @Nullable [] rows) throws IOException {
            Optional<Decoded> decoded = found.get(column);
            if (decoded == null) {
                decoded = find(column, rows != null && (batch > 0 || rows.length < Batch.TARGET_SIZE / 16));
                found.put(column, decoded);
            }
            if (decoded.isPresent()) {
                Vector values = decoded.get().batches().get(batch);
                return rows == null || rows.length == values.size() ? values : values.take(rows);
            }
            if (file == null) {
                file = stored.open(columns);
            }
            while (batchInFile < batch) {
                checkState(file.next() == sizeOf(++batchInFile), "a batch of an unexpected size");
            }
            return file.read(column, rows);
        }

        @Override
        public void forgetPages() {
            found.clear();
            if (file != null) {
                file.forgetPages();
            }
        }

        @Override
        public void close() throws IOException {
            if (file != null) {
                file.close();
            }
        }
    }
}
