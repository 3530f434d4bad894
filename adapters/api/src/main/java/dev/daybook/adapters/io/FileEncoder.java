package dev.daybook.adapters.io;

import dev.daybook.adapters.vector.Batch;
import java.io.IOException;

/**
 * A file being written. Many threads encode and compress segments at once; only appending them is serial.
 *
 * <p>An encoder holds nothing but memory, so it can be abandoned at any point.
 */
public interface FileEncoder {
    /** An encoder for one thread to use, for as many segments as it likes. May be called from any thread. */
    SegmentEncoder newSegmentEncoder();

    /** Ends the file, after every segment has been appended. A file with no segments is valid, and has no rows. */
    void finish() throws IOException;

    /** Turns consecutive batches into a segment of the file, such as a row group. */
    interface SegmentEncoder {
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
    }
}
