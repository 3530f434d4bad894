package dev.daybook.adapters.parquet;

import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/**
 * A column of a row group, ready to be placed anywhere in a file.
 *
 * @param parts its bytes, in order
 * @param metadata with offsets that count from the chunk's start
 */
record EncodedChunk(List<byte[]> parts, ColumnMetaData metadata) {
    ColumnMetaData placedAt(long position) {
        ColumnMetaData placed = metadata.deepCopy().setData_page_offset(position + metadata.getData_page_offset());
        return metadata.isSetDictionary_page_offset() ? placed.setDictionary_page_offset(position) : placed;
    }
}
