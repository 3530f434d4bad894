package dev.daybook.adapters.io;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Reads and writes tables. An {@link IOException} means that the database refused or could not be reached. Nothing that
 * is thrown holds a password.
 */
public interface DatabaseAdapter {
    /**
     * Looks up a table's columns, and reads no rows. The result has one {@link QuerySplit}. Nothing is left open.
     *
     * @param declared types by {@link Column#key}, for columns whose type the database leaves open
     */
    DataFile open(RemoteTable table, Map<String, ColumnType> declared) throws IOException;

    /** Checks that the table, if it exists, can take these columns, {@code _period} among them. It changes nothing. */
    TableWriter writer(RemoteTable table, List<Column> columns) throws IOException;

    /** Whether these are two spellings of one table, as far as can be told. It may connect to find out. */
    boolean isSame(RemoteTable one, RemoteTable other);

    /** Throws {@code INVALID_DEFINITION} if the table's name or its database's URL is malformed. It does not connect. */
    void checkAddress(RemoteTable table);
}
