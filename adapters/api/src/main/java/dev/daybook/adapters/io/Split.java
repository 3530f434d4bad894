package dev.daybook.adapters.io;

import java.io.IOException;
import java.util.OptionalLong;

/** A run of a file's rows that one thread reads, such as a row group. Columns are positions in {@link DataFile}. */
public interface Split {
    /** Empty if only reading can tell. */
    OptionalLong rowCount();

    /** Roughly the split's size on disk, to share out work and report progress. */
    long byteSize();

    ColumnStatistics statistics(int column);

    /** Starts reading; only the given columns may be asked for. Several readers of one split may be open at once. */
    SplitReader open(int[] columns) throws IOException;
}
