package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.format.ColumnMetaData;

/** A column of a row group, ready to be placed anywhere in a file. */
interface Chunk {
    /** Its description for the footer, if it starts at this position. */
    ColumnMetaData placedAt(long position);

    void writeTo(OutputStream out) throws IOException;
}
