package dev.daybook.sql;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running query. It stays only a bounded way ahead of its reader. */
public interface QueryResult extends AutoCloseable {
    List<Column> columns();

    /** Waits for the next rows; null after the last. Throws the query's fault, if it has one. */
    @Nullable
    Batch next();

    /** Stops the work, from any thread. {@link #next} then throws {@code CANCELLED}, also where it is waiting. */
    void cancel();

    /** Stops the work, and lets go of its memory and files. */
    @Override
    void close();
}
