package dev.daybook.adapters.database;

import dev.daybook.adapters.database.RemoteColumn.Storage;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL, which orders numbers, NaN included, and times as we do. Its text follows a collation. */
final class Postgres extends Vendor {
    static final String PREFIX = "jdbc:postgresql:";
    private static final Set<String> PARSED_TYPES = Set.of("uuid", "json", "jsonb", "xml", "citext");
    private static final Set<String> OPAQUE_TYPES = Set.of("name", "char", "bit", "timetz");
    /** A negative scale is reported in two's complement, in this many values. */
    private static final int SCALES = 2048;

    /** The driver logs a URL that it cannot parse, password and all. Held, or the setting would be collected. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    static {
        DRIVER_LOG.setLevel(Level.OFF);
    }

    @Override
    String url(Datasource datasource, Path workspace) {
        // The driver would take them for a part of the host's name, and ask a name server about it.
        if (Pattern.compile("//[^?]*@|//[^/=]*@").matcher(datasource.url()).find()) {
            throw Database.invalid(
                    datasource,
                    "has a user or a password before the host in its URL",
                    "Give them as \"user\" and \"password_env\".");
        }
        return datasource.url();
    }

    @Override
    void beforeConnecting(String url, Properties properties, boolean toWrite) {
        properties.setProperty("ApplicationName", "Daybook");
        properties.setProperty("tcpKeepAlive", "true");
    }

    @Override
    void afterConnecting(Connection connection, boolean toWrite) throws SQLException {
        // A writer must see what was committed while it waited for its lock. A reader of a table without a key must
        // get its rows in the same order each time.
        execute(
                connection,
                (toWrite ? "SET TRANSACTION ISOLATION LEVEL READ COMMITTED" : "SET TRANSACTION READ ONLY")
                        + "; SET LOCAL TIME ZONE 'UTC'; SET LOCAL extra_float_digits = 3"
                        + "; SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0");
    }

    @Override
    boolean exists(Connection connection, TableLayout table) throws SQLException {
        return !texts(connection, "SELECT 1 WHERE to_regclass(?) IS NOT NULL", List.of(table.sqlName()))
                .isEmpty();
    }

    @Override
    List<String> key(Connection connection, TableLayout table) throws SQLException {
        return texts(connection, """
                SELECT attname
                FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part(number, place), pg_attribute
                WHERE conrelid = to_regclass(?) AND contype = 'p' AND attrelid = conrelid AND attnum = number
                ORDER BY place""", List.of(table.sqlName()));
    }

    @Override
    Optional<String> fingerprint(Connection connection, TableLayout table) throws SQLException {
        return texts(
                        connection,
                        "SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), to_regclass(?)::oid)",
                        List.of(table.sqlName()))
                .stream()
                .findFirst();
    }

    @Override
    boolean isUnicode(Connection connection) throws SQLException {
        return "UTF8".equals(connection.unwrap(PGConnection.class).getParameterStatus("server_encoding"));
    }

    @Override
    RemoteColumn column(ResultSetMetaData metadata, int index) throws SQLException {
        RemoteColumn usual = super.column(metadata, index);
        String name = usual.name();
        String typeName = usual.typeName();
        boolean isEnum = metadata.getColumnType(index) == Types.VARCHAR
                && !Set.of("text", "varchar").contains(typeName);
        if (typeName.equals("money")) {
            return new RemoteColumn(name, typeName, ColumnType.decimal(21, 4), Storage.OPAQUE, usual.limit());
        } else if (OPAQUE_TYPES.contains(typeName)) {
            return new RemoteColumn(name, typeName, ColumnType.STRING, Storage.OPAQUE, usual.limit());
        } else if (isEnum || PARSED_TYPES.contains(typeName)) {
            return new RemoteColumn(name, typeName, ColumnType.STRING, Storage.PARSED, RemoteColumn.UNLIMITED);
        } else if (typeName.equals("timestamptz")) {
            return new RemoteColumn(name, typeName, ColumnType.TIMESTAMP, Storage.INSTANT, usual.limit());
        } else if (typeName.equals("numeric") && metadata.getScale(index) >= SCALES / 2) {
            return decimal(name, typeName, metadata.getPrecision(index), metadata.getScale(index) - SCALES);
        }
        return usual;
    }

    @Override
    RemoteColumn toCreate(Column column) {
        return switch (column.type().kind()) {
            case STRING ->
                new RemoteColumn(column.name(), "text", column.type(), Storage.PLAIN, RemoteColumn.UNLIMITED);
            case BINARY ->
                new RemoteColumn(column.name(), "bytea", column.type(), Storage.PLAIN, RemoteColumn.UNLIMITED);
            default -> super.toCreate(column);
        };
    }

    @Override
    String selected(TableLayout table, RemoteColumn column) {
        String name = table.quoted(column.name());
        return column.typeName().equals("money") ? "CAST(" + name + " AS numeric)" : name;
    }

    @Override
    @Nullable
    Object read(ResultSet row, int index, RemoteColumn column) throws SQLException {
        // As text, 24:00:00 is refused; the driver would make it the day's last nanosecond.
        return column.type().equals(ColumnType.TIME) ? row.getString(index) : super.read(row, index, column);
    }

    /** Times go as text of no stated type, which keeps this machine's time zone out of it. */
    @Override
    void bind(PreparedStatement statement, int index, Object value, RemoteColumn column) throws SQLException {
        if (value instanceof Temporal || value instanceof String) {
            statement.setObject(index, Values.format(value), Types.OTHER);
        } else {
            super.bind(statement, index, value, column);
        }
    }

    @Override
    Optional<String> compared(TableLayout table, RemoteColumn column, SqlKind kind, List<Object> values) {
        String name = table.quoted(column.name());
        boolean isText = column.type().equals(ColumnType.STRING);
        if (isText && !isSendable(values, table)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (column.storage()) {
                    // Equality is left to the column's own collation, so that its indexes serve.
                    case PLAIN -> !isText || isEquality(kind) ? name : table.unicode() ? name + " COLLATE \"C\"" : null;
                    case PADDED -> isEquality(kind) ? name : null;
                    case INSTANT, OPEN_NUMBER -> name;
                    default -> null;
                });
    }

    @Override
    Optional<String> objection(Object value) {
        return value instanceof String text && text.indexOf('\0') >= 0
                ? Optional.of("PostgreSQL has no NUL character")
                : Optional.empty();
    }

    @Override
    void lock(Connection connection, TableName name) throws SQLException {

        texts(
                connection,
                "SELECT pg_advisory_xact_lock(hashtext('daybook'), hashtext(?))",
                List.of(Column.key(name.bare())));
    }

    @Override
    boolean bulkLoad(Connection connection, String tableAndColumns, Spool rows) throws SQLException, IOException {
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + tableAndColumns + " FROM STDIN", rows.bytes());
        return true;
    }
}
