package dev.daybook.adapters.database;

import dev.daybook.planner.type.ColumnType;

/**
 * A column of a table.
 *
 * @param typeName in the database's words
 * @param type the nearest of our types
 * @param limit the most characters, bytes, bits of an integer, or digits after the point of a time or an open number
 */
record RemoteColumn(String name, String typeName, ColumnType type, RemoteColumn.Storage storage, int limit) {
    static final int UNLIMITED = Integer.MAX_VALUE;

    /** How the column differs from one of our type. */
    enum Storage {
        PLAIN,
        /** Text that is filled up with spaces. */
        PADDED,
        /** Text that the database parses, and compares in its own way, such as a UUID. */
        PARSED,
        /** A timestamp with a time zone. */
        INSTANT,
        /** A decimal whose precision is not given, or is beyond ours. */
        OPEN_NUMBER,
        /** A 32-bit floating-point number. */
        SINGLE,
        /** A decimal that is kept as an integer or a double. */
        FLOATING,
        /** Readable, but with no telling what it would make of a value that is written or compared. */
        OPAQUE
    }

    boolean holdsTheSameAs(RemoteColumn other) {
        return type.equals(other.type) && storage == other.storage && limit == other.limit;
    }
}
