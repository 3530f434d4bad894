package dev.daybook.adapters.database;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.MoreFiles;
import dev.daybook.adapters.database.RemoteColumn.Storage;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** SQLite, where a column's type is only a leaning: any value may be in it, and one that is written may be changed. */
final class Sqlite extends Vendor {
    static final String PREFIX = "jdbc:sqlite:";
    private static final Pattern DECIMAL =
            Pattern.compile("(?:DECIMAL|NUMERIC)(_TEXT)? *\\( *(\\d{1,4}) *(?:, *(\\d{1,4}) *)?\\)");
    /** A decimal of no more digits comes back from a double as it was. */
    private static final int DOUBLE_DIGITS = 15;

    @Override
    String url(Datasource datasource, Path workspace) {
        String rest = datasource.url().substring(PREFIX.length());
        String file = fileOf(datasource.url());
        if (file.isEmpty() || file.startsWith(":") || file.startsWith("file:") || file.indexOf('\0') >= 0) {
            throw Database.invalid(
                    datasource, "needs the path of a file in its URL", "Write it as jdbc:sqlite:data/books.db.");
        }
        return PREFIX + workspace.resolve(file).normalize() + rest.substring(file.length());
    }

    private static String fileOf(String url) {
        return url.substring(PREFIX.length()).replaceFirst("\\?.*", "");
    }

    @Override
    boolean isAbsent(String url) {
        return Files.notExists(Path.of(fileOf(url)));
    }

    @Override
    void beforeConnecting(String url, Properties properties, boolean toWrite) throws IOException {
        properties.setProperty("busy_timeout", "60000");
        if (toWrite) {
            properties.setProperty("transaction_mode", "IMMEDIATE");
            MoreFiles.createParentDirectories(Path.of(fileOf(url)));
        } else {
            // Read and write, but never create: a reader may have to roll back what a killed writer left.
            properties.setProperty("open_mode", "2");
        }
    }

    @Override
    Optional<TableLayout> describe(Connection connection, TableLayout table) throws SQLException {
        List<RemoteColumn> columns = new ArrayList<>();
        Map<Integer, String> key = new TreeMap<>();
        try (PreparedStatement statement = prepared(
                        connection,
                        "SELECT name, type, pk FROM pragma_table_xinfo(?, ?) WHERE hidden <> 1",
                        List.of(table.bareName(), requireNonNullElse(table.qualifier(1), "main")));
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                columns.add(declaredAs(rows.getString(1), rows.getString(2)));
                key.put(rows.getInt(3), rows.getString(1));
            }
        }
        key.remove(0);
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of(new TableLayout(table.parts(), table.quote(), columns, List.copyOf(key.values()), true));
    }

    /** The first five cases follow SQLite's own rules for affinity, in their order. The rest all have numeric affinity. */
    private static RemoteColumn declaredAs(String name, String typeName) {
        String declared = typeName.toUpperCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(declared);
        if (decimal.matches()) {
            RemoteColumn exact = decimal(
                    name,
                    typeName,
                    Integer.parseInt(decimal.group(2)),
                    Integer.parseInt(requireNonNullElse(decimal.group(3), "0")));
            return decimal.group(1) != null
                    ? exact
                    : new RemoteColumn(name, typeName, exact.type(), Storage.FLOATING, RemoteColumn.UNLIMITED);
        }
        Predicate<String> has =
                words -> Pattern.compile(words).matcher(declared).find();
        ColumnType type = has.test("INT")
                ? ColumnType.INTEGER
                : has.test("CHAR|CLOB|TEXT|^$")
                        ? ColumnType.STRING
                        : has.test("BLOB")
                                ? ColumnType.BINARY
                                : has.test("REAL|FLOA|DOUB")
                                        ? ColumnType.DOUBLE
                                        : has.test("BOOL")
                                                ? ColumnType.BOOLEAN
                                                : has.test("DATETIME|TIMESTAMP")
                                                        ? ColumnType.TIMESTAMP
                                                        : has.test("DATE")
                                                                ? ColumnType.DATE
                                                                : has.test("TIME")
                                                                        ? ColumnType.TIME
                                                                        : has.test("DEC|NUM|MONEY")
                                                                                ? ColumnType.of(ColumnType.Kind.DECIMAL)
                                                                                : null;
        Storage storage = type == null
                ? Storage.OPAQUE
                : type.kind() == ColumnType.Kind.DECIMAL
                        ? Storage.FLOATING
                        : declared.isEmpty() ? Storage.PARSED : Storage.PLAIN;
        return new RemoteColumn(
                name, typeName, requireNonNullElse(type, ColumnType.STRING), storage, RemoteColumn.UNLIMITED);
    }

    @Override
    RemoteColumn toCreate(Column column) {
        ColumnType type = column.type();
        return declaredAs(
                column.name(),
                switch (type.kind()) {
                    case STRING -> "TEXT";
                    case BINARY -> "BLOB";
                    case DECIMAL ->
                        (type.precision() > DOUBLE_DIGITS ? "DECIMAL_TEXT(" : "DECIMAL(") + type.precision() + ","
                                + type.scale() + ")";
                    default -> type.kind().name();
                });
    }

    @Override
    ColumnType readAs(RemoteColumn column, @Nullable ColumnType declared) {
        return declared == null ? column.type() : declared;
    }

    @Override
    @Nullable
    Object read(ResultSet row, int index, RemoteColumn column) throws SQLException {
        Object value = row.getObject(index);
        return value instanceof Integer small ? (Object) small.longValue() : value;
    }

    @Override
    void bind(PreparedStatement statement, int index, Object value, RemoteColumn column) throws SQLException {
        if (value instanceof BigDecimal number && column.storage() == Storage.FLOATING) {
            statement.setObject(index, ColumnFit.asLongOrDouble(number));
        } else if (value instanceof BigDecimal || value instanceof Temporal) {
            statement.setString(index, Values.format(value));
        } else {
            super.bind(statement, index, value, column);
        }
    }

    /** Dates have several spellings, decimals may be text, and the order of text depends on the file's encoding. */
    @Override
    Optional<String> compared(TableLayout table, RemoteColumn column, SqlKind kind, List<Object> values) {
        String name = table.quoted(column.name());
        if (column.storage() != Storage.PLAIN) {
            return Optional.empty();
        } else if (column.type().equals(ColumnType.INTEGER) && values.stream().allMatch(Long.class::isInstance)) {
            return Optional.of(name);
        } else if (column.type().equals(ColumnType.STRING) && isSendable(values, table)) {
            return Optional.ofNullable(
                    isEquality(kind) ? name : kind == SqlKind.NOT_EQUALS ? name + " COLLATE BINARY" : null);
        }
        return Optional.empty();
    }

    @Override
    Optional<String> objection(Object value) {
        return value instanceof Double number && number.isNaN()
                ? Optional.of("SQLite would store NULL")
                : Optional.empty();
    }

    /** The transaction has had the whole file since it began. */
    @Override
    void lock(Connection connection, TableName name) {}
}
