package dev.daybook.adapters.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import dev.daybook.adapters.database.RemoteColumn.Storage;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** What differs between databases. This class assumes no more than JDBC and standard SQL promise. */
class Vendor {
    static final int MICROSECOND_DIGITS = 6;
    private static final int PORTABLE_LENGTH = 4000;

    static Vendor of(String url) {
        return url.startsWith(Postgres.PREFIX)
                ? new Postgres()
                : url.startsWith(Sqlite.PREFIX) ? new Sqlite() : new Vendor();
    }

    /** The URL to give to the driver. */
    String url(Datasource datasource, Path workspace) {
        return datasource.url();
    }

    /** Whether the database is a file that only writing would create. */
    boolean isAbsent(String url) {
        return false;
    }

    void beforeConnecting(String url, Properties properties, boolean toWrite) throws IOException {}

    void afterConnecting(Connection connection, boolean toWrite) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        if (metadata.getIdentifierQuoteString().isBlank() || (toWrite && !metadata.supportsTransactions())) {
            throw new SQLException("the database has no quoted names, or no transactions");
        }
    }

    /** The table as SQL would find it, else the one that is spelt exactly so. */
    final Optional<TableLayout> lookUp(Connection connection, TableName name) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        for (List<String> parts : ImmutableSet.of(name.folded(metadata), name.asWritten())) {
            checkLengths(parts, metadata.getMaxTableNameLength());
            Optional<TableLayout> found =
                    describe(connection, TableLayout.named(parts, metadata.getIdentifierQuoteString()));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** Some databases cut a long name short, and would take it for another. */
    static void checkLengths(List<String> names, int limit) throws SQLException {
        for (String name : names) {
            if (limit > 0 && name.getBytes(UTF_8).length > limit) {
                throw new SQLException("the name " + Values.quote(name) + " is longer than " + limit + " bytes");
            }
        }
    }

    Optional<TableLayout> describe(Connection connection, TableLayout table) throws SQLException {
        if (!exists(connection, table)) {
            return Optional.empty();
        }
        List<RemoteColumn> columns = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table.sqlName() + " WHERE 1 = 0")) {
            for (int index = 1; index <= none.getMetaData().getColumnCount(); index++) {
                columns.add(column(none.getMetaData(), index));
            }
        }
        return Optional.of(
                new TableLayout(table.parts(), table.quote(), columns, key(connection, table), isUnicode(connection)));
    }

    /** In a database with catalogs and no schemas, the qualifier is a catalog. */
    boolean exists(Connection connection, TableLayout table) throws SQLException {
        String qualifier = table.qualifier(1);
        boolean anyCase = !connection.getMetaData().supportsMixedCaseQuotedIdentifiers();
        try (ResultSet tables = connection.getMetaData().getTables(null, null, "%", null)) {
            while (tables.next()) {
                String found = tables.getString("TABLE_NAME");
                String owner = tables.getString("TABLE_SCHEM");
                String wanted = qualifier != null
                        ? qualifier
                        : owner == null ? connection.getCatalog() : connection.getSchema();
                if ((anyCase ? found.equalsIgnoreCase(table.bareName()) : found.equals(table.bareName()))
                        && (wanted == null
                                || wanted.equalsIgnoreCase(owner == null ? tables.getString("TABLE_CAT") : owner))) {
                    return true;
                }
            }
        }
        return false;
    }

    List<String> key(Connection connection, TableLayout table) throws SQLException {
        String schema = table.qualifier(1) == null ? connection.getSchema() : table.qualifier(1);
        Map<Integer, String> key = new TreeMap<>();
        try (ResultSet parts = connection.getMetaData().getPrimaryKeys(table.qualifier(2), schema, table.bareName())) {
            while (parts.next()) {
                key.put(parts.getInt("KEY_SEQ"), parts.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(key.values());
    }

    /** What tells a table from all others, however it was reached; empty if nothing does. */
    Optional<String> fingerprint(Connection connection, TableLayout table) throws SQLException {
        return Optional.empty();
    }

    boolean isUnicode(Connection connection) throws SQLException {
        return false;
    }

    RemoteColumn column(ResultSetMetaData metadata, int index) throws SQLException {
        String name = metadata.getColumnLabel(index);
        String typeName = metadata.getColumnTypeName(index);
        int precision = metadata.getPrecision(index);
        int scale = metadata.getScale(index);
        int length = precision > 0 ? precision : RemoteColumn.UNLIMITED;
        Form form = (type, storage, limit) -> new RemoteColumn(name, typeName, type, storage, limit);
        return switch (metadata.getColumnType(index)) {
            case Types.VARCHAR, Types.NVARCHAR -> form.of(ColumnType.STRING, Storage.PLAIN, length);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                form.of(ColumnType.STRING, Storage.PARSED, length);
            case Types.CHAR, Types.NCHAR -> form.of(ColumnType.STRING, Storage.PADDED, length);
            case Types.TINYINT -> form.of(ColumnType.INTEGER, Storage.PLAIN, Byte.SIZE);
            case Types.SMALLINT -> form.of(ColumnType.INTEGER, Storage.PLAIN, Short.SIZE);
            case Types.INTEGER -> form.of(ColumnType.INTEGER, Storage.PLAIN, Integer.SIZE);
            case Types.BIGINT -> form.of(ColumnType.INTEGER, Storage.PLAIN, Long.SIZE);
            case Types.DECIMAL, Types.NUMERIC -> decimal(name, typeName, precision, scale);
            case Types.DOUBLE -> form.of(ColumnType.DOUBLE, Storage.PLAIN, RemoteColumn.UNLIMITED);
            case Types.REAL, Types.FLOAT -> form.of(ColumnType.DOUBLE, Storage.SINGLE, RemoteColumn.UNLIMITED);
            case Types.BOOLEAN -> form.of(ColumnType.BOOLEAN, Storage.PLAIN, RemoteColumn.UNLIMITED);
            case Types.BIT ->
                precision > 1
                        ? form.of(ColumnType.STRING, Storage.OPAQUE, length)
                        : form.of(ColumnType.BOOLEAN, Storage.PLAIN, RemoteColumn.UNLIMITED);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                form.of(ColumnType.BINARY, Storage.PLAIN, length);
            case Types.DATE -> form.of(ColumnType.DATE, Storage.PLAIN, RemoteColumn.UNLIMITED);
            case Types.TIME -> form.of(ColumnType.TIME, Storage.PLAIN, scale);
            case Types.TIMESTAMP -> form.of(ColumnType.TIMESTAMP, Storage.PLAIN, scale);
            case Types.TIMESTAMP_WITH_TIMEZONE -> form.of(ColumnType.TIMESTAMP, Storage.INSTANT, scale);
            case Types.ARRAY, Types.STRUCT -> form.of(ColumnType.NESTED, Storage.OPAQUE, length);
            default -> form.of(ColumnType.STRING, Storage.OPAQUE, length);
        };
    }

    private interface Form {
        RemoteColumn of(ColumnType type, Storage storage, int limit);
    }

    static RemoteColumn decimal(String name, String typeName, int precision, int scale) {
        return precision >= 1 && precision <= ColumnType.MAX_PRECISION && scale >= 0 && scale <= precision
                ? new RemoteColumn(
                        name, typeName, ColumnType.decimal(precision, scale), Storage.PLAIN, RemoteColumn.UNLIMITED)
                : new RemoteColumn(
                        name,
                        typeName,
                        ColumnType.of(ColumnType.Kind.DECIMAL),
                        Storage.OPEN_NUMBER,
                        precision > 0 ? scale : RemoteColumn.UNLIMITED);
    }

    /** The column to give a new table. */
    RemoteColumn toCreate(Column column) {
        ColumnType type = column.type();
        Map.Entry<String, Integer> named = switch (type.kind()) {
            case STRING -> Map.entry("VARCHAR(" + PORTABLE_LENGTH + ")", PORTABLE_LENGTH);
            case BINARY -> Map.entry("VARBINARY(" + PORTABLE_LENGTH + ")", PORTABLE_LENGTH);
            case INTEGER -> Map.entry("BIGINT", Long.SIZE);
            case DOUBLE -> Map.entry("DOUBLE PRECISION", RemoteColumn.UNLIMITED);
            case TIME, TIMESTAMP -> Map.entry(type.kind() + "(6)", MICROSECOND_DIGITS);
            default -> Map.entry(type.toString().toUpperCase(Locale.ROOT), RemoteColumn.UNLIMITED);
        };
        return new RemoteColumn(column.name(), named.getKey(), type, Storage.PLAIN, named.getValue());
    }

    /** The type that a column's values are delivered in, given the one that its dataset declares. */
    ColumnType readAs(RemoteColumn column, @Nullable ColumnType declared) {
        return declared != null && column.storage() == Storage.OPEN_NUMBER ? declared : column.type();
    }

    String selected(TableLayout table, RemoteColumn column) {
        return table.quoted(column.name());
    }

    /** A boxed value, or text that spells one. It need not be of the column's type. */
    @Nullable
    Object read(ResultSet row, int index, RemoteColumn column) throws SQLException {
        Object value = switch (column.type().kind()) {
            case BOOLEAN -> row.getBoolean(index);
            case INTEGER -> row.getLong(index);
            case BINARY -> row.getBytes(index);
            case DATE -> row.getObject(index, LocalDate.class);
            case TIME -> row.getObject(index, LocalTime.class);
            case TIMESTAMP ->
                column.storage() == Storage.INSTANT
                        ? row.getObject(index, OffsetDateTime.class)
                        : row.getObject(index, LocalDateTime.class);
            // Text keeps every digit of a decimal, and gives a 32-bit 0.1 as 0.1.
            default -> row.getString(index);
        };
        return row.wasNull() ? null : value;
    }

    void bind(PreparedStatement statement, int index, Object value, RemoteColumn column) throws SQLException {
        if (value instanceof ByteString bytes) {
            statement.setBytes(index, bytes.getBytes());
        } else if (value instanceof LocalDateTime timestamp && column.storage() == Storage.INSTANT) {
            statement.setObject(index, timestamp.atOffset(ZoneOffset.UTC));
        } else {
            statement.setObject(index, value);
        }
    }

    /**
     * The column as the left side of a comparison, or empty if the database might leave out a row that we would keep.
     * Whatever the collation, text equals itself.
     */
    Optional<String> compared(TableLayout table, RemoteColumn column, SqlKind kind, List<Object> values) {
        boolean safe = column.storage() == Storage.PLAIN
                && (column.type().isExact()
                        || column.type().equals(ColumnType.DATE)
                        || (column.type().equals(ColumnType.STRING) && isEquality(kind) && isSendable(values, table)));
        return safe ? Optional.of(table.quoted(column.name())) : Optional.empty();
    }

    static boolean isEquality(SqlKind kind) {
        return kind == SqlKind.EQUALS || kind == SqlKind.IN;
    }

    /** Whether the database's encoding is sure to have all the characters. */
    static boolean isSendable(List<Object> texts, TableLayout table) {
        return texts.stream()
                .map(Object::toString)
                .allMatch(text -> text.indexOf('\0') < 0
                        && (table.unicode() || CharMatcher.ascii().matchesAllOf(text)));
    }

    /** Why the database would change a value that its column's type allows; empty if it would not. */
    Optional<String> objection(Object value) {
        return Optional.empty();
    }

    /** Keeps other writers of the table, which may not exist yet, waiting until the transaction ends. */
    void lock(Connection connection, TableName name) throws SQLException {
        if (connection.getMetaData().supportsTransactionIsolationLevel(Connection.TRANSACTION_SERIALIZABLE)) {
            try {
                connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            } catch (SQLFeatureNotSupportedException e) {
                // It has one level only, which it says is this one.
            }
        }
    }

    /** Adds the rows faster than INSERT can, and says whether it did. */
    boolean bulkLoad(Connection connection, String tableAndColumns, Spool rows) throws SQLException, IOException {
        return false;
    }

    /** The first column of a query's result. */
    static List<String> texts(Connection connection, String sql, List<String> parameters) throws SQLException {
        try (PreparedStatement statement = prepared(connection, sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }

    static PreparedStatement prepared(Connection connection, String sql, List<String> parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.size(); i++) {
            statement.setString(i + 1, parameters.get(i));
        }
        return statement;
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
