package dev.daybook.adapters.io;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through a split a batch at a time. A column that is not asked for in a batch is skipped, undecoded. */
public interface SplitReader extends Closeable {
    /** Moves to the next batch and returns its number of rows, about {@link Batch#TARGET_SIZE} at most; 0 at the end. */
    int next() throws IOException;

    /**
     * Decodes a column of the current batch. Each column may be read once in a batch.
     *
     * @param rows the wanted rows of the batch, ascending and not empty, or null for all of them
     */
    Vector read(int column, int @Nullable [] rows) throws IOException;

    /** Lets go of what can be read again, before a wait that may be long. The position stays. */
    default void forgetPages() {}
}
