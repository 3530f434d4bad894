package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/**
 * A row group of a file.
 *
 * @param firstRow the rows of the file before it
 */
record RowGroupSplit(Footer footer, RowGroup group, long firstRow) implements Split {
    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(group.getNum_rows());
    }

    @Override
    public long byteSize() {
        long size = 0;
        for (ColumnChunk chunk : group.getColumns()) {
            size += chunk.isSetMeta_data() ? chunk.getMeta_data().getTotal_compressed_size() : 0;
        }
        return size;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return TrustedStatistics.of(footer.metadata(), group, footer.columns().get(column));
    }

    @Override
    public SplitReader open(int[] columns) throws IOException {
        return new RowGroupReader(this, FileChannel.open(footer.path()));
    }

    @Override
    public String toString() {
        return footer.name() + " from row " + (firstRow + 1);
    }
}
