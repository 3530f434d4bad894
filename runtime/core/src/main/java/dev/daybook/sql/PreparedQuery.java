package dev.daybook.sql;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked statement. It holds nothing that needs closing, and each execution sees the versions of its own moment. */
public interface PreparedQuery {
    /** As of preparing. A result has its own, which differ if a table has changed since. */
    List<Column> columns();

    /** The type that each {@code ?} is expected to have. */
    List<ColumnType> parameters();

    /**
     * Starts the query.
     *
     * @param values for each parameter null, or a boxed value of any {@link ColumnType.Kind}; none is ever rounded
     */
    QueryResult execute(List<@Nullable Object> values);
}
