package dev.daybook.adapters.parquet;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.PlainFile;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.io.StampedFile;
import dev.daybook.adapters.io.StoredChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/**
 * A row group of a file, or some consecutive rows of it.
 *
 * @param firstRow the rows of the file before the group
 * @param from the rows of the group before this split
 * @param to likewise, after it
 */
record RowGroupSplit(Footer footer, RowGroup group, long firstRow, long from, long to) implements Split {
    RowGroupSplit(Footer footer, RowGroup group, long firstRow) {
        this(footer, group, firstRow, 0, group.getNum_rows());
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(to - from);
    }

    @Override
    public long byteSize() {
        long size = 0;
        for (ColumnChunk chunk : group.getColumns()) {
            size += chunk.isSetMeta_data() ? chunk.getMeta_data().getTotal_compressed_size() : 0;
        }
        size = Longs.constrainToRange(size, 0, footer.dataEnd());
        return isWhole() ? size : (long) ((double) size * (to - from) / group.getNum_rows());
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return TrustedStatistics.of(footer.metadata(), group, footer.columns().get(column));
    }

    @Override
    public SplitReader open(int[] columns) throws IOException {
        return new RowGroupReader(this, footer.open());
    }

    @Override
    public Optional<StoredChunk> chunk(int column) {
        return isWhole() ? CopiedChunk.of(this, footer.columns().get(column)) : Optional.empty();
    }

    @Override
    public List<Split> divided(int rows) {
        List<Split> pieces = new ArrayList<>();
        for (long start = from; start < to; start += rows) {
            pieces.add(new RowGroupSplit(footer, group, firstRow, start, Math.min(to, start + rows)));
        }
        return pieces;
    }

    @Override
    public List<Page> pages(int index) throws IOException {
        FileColumn column = footer.columns().get(index);
        return statistics(index).min() == null
                ? List.of()
                : consult(column, file -> PageBounds.read(this, column, file));
    }

    @Override
    public boolean mayHoldAny(int index, List<Object> values) throws IOException {
        FileColumn column = footer.columns().get(index);
        org.apache.parquet.format.ColumnMetaData chunk = column.chunkIn(group).getMeta_data();
        return !BloomFilters.covers(column, chunk)
                || consult(
                        column,
                        file -> BloomFilters.mayHoldAny(column, chunk, values, new FileWindow(file, footer.dataEnd())));
    }

    private interface Consultation<T> {
        T of(StampedFile file) throws IOException;
    }

    private <T> T consult(FileColumn column, Consultation<T> consultation) throws IOException {
        try (StampedFile file = footer.open()) {
            try {
                return consultation.of(file);
            } catch (IOException | RuntimeException e) {
                throw UnreadableException.blame(footer.name() + ", column \"" + column.name() + "\"", e);
            }
        }
    }

    @Override
    public Optional<PlainFile> plainFile() {
        return Optional.of(PlainColumns.of(footer));
    }

    private boolean isWhole() {
        return to - from == group.getNum_rows();
    }

    @Override
    public String toString() {
        return footer.name() + " from row " + (firstRow + from + 1);
    }
}
