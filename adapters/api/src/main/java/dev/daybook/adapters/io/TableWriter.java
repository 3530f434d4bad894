package dev.daybook.adapters.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Gathers rows outside the database, checking that each value fits its column, and then puts them in all at once. */
public interface TableWriter extends FileEncoder, Closeable {
    /**
     * Creates the table if it is missing, and replaces the rows of some periods, in one transaction.
     *
     * @param periods the values of {@code _period} to replace; none stands for NULL
     * @param straddling periods that the new rows would overlap but not replace; if the table has one, nothing is done
     */
    void replace(List<String> periods, List<String> straddling) throws IOException;
}
