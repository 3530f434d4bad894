package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/**
 * A chunk that we have encoded, in memory.
 *
 * @param parts its bytes, in order
 * @param metadata with offsets that count from the chunk's start
 */
record EncodedChunk(List<byte[]> parts, ColumnMetaData metadata) implements Chunk {
    @Override
    public void writeTo(OutputStream out) throws IOException {
        for (byte[] part : parts) {
            out.write(part);
        }
    }

    @Override
    public ColumnMetaData placedAt(long position) {
        ColumnMetaData placed = metadata.deepCopy().setData_page_offset(position + metadata.getData_page_offset());
        return metadata.isSetDictionary_page_offset() ? placed.setDictionary_page_offset(position) : placed;
    }
}
