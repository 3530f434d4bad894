package dev.daybook.adapters.io;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a database selects. */
public interface QuerySplit extends Split {
    /** A split with all rows that pass the filter, and perhaps others: the caller still applies it. */
    QuerySplit where(RowFilter filter);

    /** The statement that reads these columns, with its parameters. */
    String sql(int[] columns);

    /** Each value that a column has in the whole table, boxed. */
    List<@Nullable Object> distinctValues(int column) throws IOException;
}
