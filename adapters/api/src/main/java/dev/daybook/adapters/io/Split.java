package dev.daybook.adapters.io;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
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

    /** A column as it is stored, if a file of the same format could take it so. */
    default Optional<StoredChunk> chunk(int column) {
        return Optional.empty();
    }

    /** The same rows in splits of at most about so many, each of which knows its count; or just this one. */
    default List<Split> divided(int rows) {
        return List.of(this);
    }

    /** The statistics of the rows from one position in the split up to another. */
    record Page(long from, long to, ColumnStatistics statistics) {}

    /** Finer statistics for some or all of a column's rows, where the file has them to hand. */
    default List<Page> pages(int column) throws IOException {
        return List.of();
    }

    /** False only if the column is known to hold none of these boxed values. */
    default boolean mayHoldAny(int column, List<Object> values) throws IOException {
        return true;
    }

    /** The whole file that it is in, if that is Parquet. */
    default Optional<PlainFile> plainFile() {
        return Optional.empty();
    }
}
