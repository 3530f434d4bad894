package dev.daybook.driver.column;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows of a result, a chunk at a time. */
public interface Chunks {
    /** Waits for the next chunk, which is not empty; null after the last. */
    @Nullable
    Chunk next() throws SQLException;

    /** Gives up whatever has not been read. */
    void close();
}
