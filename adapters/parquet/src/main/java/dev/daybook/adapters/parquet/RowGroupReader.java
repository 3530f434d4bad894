package dev.daybook.adapters.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.io.StampedFile;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnChunk;
import org.jspecify.annotations.Nullable;

/** Steps through a row group. A column costs nothing until it is first read. */
final class RowGroupReader implements SplitReader {
    private final RowGroupSplit split;
    private final StampedFile file;
    private final @Nullable ChunkReader[] chunks;
    private long batchStart;
    private int batchSize;

    RowGroupReader(RowGroupSplit split, StampedFile file) {
        this.split = split;
        this.file = file;
        this.batchStart = split.from();
        this.chunks = new ChunkReader[split.footer().columns().size()];
    }

    @Override
    public int next() {
        batchStart += batchSize;
        batchSize = (int) Math.min(Batch.TARGET_SIZE, split.to() - batchStart);
        return batchSize;
    }

    @Override
    public Vector read(int index, int @Nullable [] rows) throws IOException {
        FileColumn column = split.footer().columns().get(index);
        checkArgument(!column.isNested(), "column %s is nested", column.name());
        if (column.meaning() == FileColumn.Meaning.ALWAYS_NULL) {
            return ConstantVector.of(column.type(), null, rows == null ? batchSize : rows.length);
        }
        try {
            ChunkReader chunk = chunks[index];
            if (chunk == null) {
                chunk = open(column);
                chunks[index] = chunk;
            }
            if (rows == null || rows.length == batchSize) {
                return chunk.range(batchStart, batchSize);
            }
            // Decoding in bulk is so much faster that it wins even if half of the rows are then dropped.
            return rows.length > batchSize / 2
                    ? chunk.range(batchStart, batchSize).take(rows)
                    : chunk.pick(batchStart, rows);
        } catch (IOException | RuntimeException e) {
            long before = split.firstRow() + batchStart;
            throw UnreadableException.blame(
                    split.footer().name() + ", column \"" + column.name() + "\", reading rows " + (before + 1) + " to "
                            + (before + batchSize),
                    e);
        }
    }

    @Override
    public void forgetPages() {
        Arrays.fill(chunks, null);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private ChunkReader open(FileColumn column) {
        ColumnChunk chunk = column.chunkIn(split.group());
        UnreadableException.check(!chunk.isSetCrypto_metadata(), "encrypted columns are not supported");
        UnreadableException.check(
                !chunk.isSetFile_path() || chunk.getFile_path().isEmpty(), "its data lies in another file");
        return new ChunkReader(
                column,
                new PageStream(file, chunk.getMeta_data(), split.footer().dataEnd()),
                split.group().getNum_rows(),
                TrustedStatistics.mayHaveNulls(column, chunk.getMeta_data().getStatistics()));
    }
}
