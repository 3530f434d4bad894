package dev.daybook.adapters.io;

import dev.daybook.adapters.vector.Batch;
import java.io.IOException;
import java.util.Map;

/**
 * A file being written. Many threads encode and compress segments at once; only appending them is serial.
 *
 * <p>An encoder holds nothing but memory, so it can be abandoned at any point.
 */
public interface FileEncoder {
    /** An encoder for one thread to use, for as many segments as it likes. May be called from any thread. */
    SegmentEncoder newSegmentEncoder();

    /** Whether a column of this file can take a stored chunk as it is. May be called from any thread. */
    default boolean canCopy(int column, StoredChunk chunk) {
        return false;
    }

    /** Ends the file, after every segment has been appended. A file with no segments is valid, and has no rows. */
    void finish() throws IOException;

    /** Turns consecutive batches into a segment of the file, such as a row group. */
    interface SegmentEncoder {
        /**
         * Has the segment, which is still empty, take some columns from chunks that {@link FileEncoder#canCopy} accepted,
         * whatever the batches hold for them. It must be sealed at exactly the chunks' number of rows.
         */
        default void copy(Map<Integer, StoredChunk> chunks) {
            throw new UnsupportedOperationException("this format copies no chunks");
        }

        /** Adds a batch that is not empty. */
        void add(Batch batch) throws IOException;

        /** Whether the segment has reached the size at which it should be sealed. */
        boolean isFull();

        /** Ends the segment, which has at least one row, and starts the next. */
        Segment seal() throws IOException;
    }

    /** Encoded rows that wait for their turn. */
    interface Segment {
        /** Called once, from any thread, in row order and never for two segments of a file at once. */
        void append() throws IOException;

        /** Appends it instead to another file of the same columns and options, where the format can. */
        default void appendTo(FileEncoder file) throws IOException {
            throw new UnsupportedOperationException("this format's segments belong to one file");
        }
    }
}
