package dev.daybook.adapters.io;

import dev.daybook.planner.definition.Datasource;
import java.nio.file.Path;

/**
 * A table or view in a database.
 *
 * @param table as a definition writes it, perhaps with a schema
 * @param workspace the folder that a database file's path starts from
 */
public record RemoteTable(Datasource datasource, String table, Path workspace) {
    /** What messages and plans call it. */
    public String name() {
        return datasource.id() + ":" + table;
    }
}
