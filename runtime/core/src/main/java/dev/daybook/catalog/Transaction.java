package dev.daybook.catalog;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** One transaction on the catalog's database. Each has a connection of its own, so nothing stays open between them. */
final class Transaction {
    private static final int PATIENCE_MILLIS = 60_000;

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    /** What is done in a transaction. */
    interface Work<T> {
        T apply(Transaction transaction) throws SQLException, IOException;
    }

    /** Makes a value of the current row. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException, IOException;
    }

    private Transaction(Connection connection) {
        this.connection = connection;
    }

    /** Empty, and with nothing created, if there is no catalog yet. No commit can fall within the work. */
    static <T> Optional<T> read(StateFolder folder, Work<T> work) {
        if (!Files.exists(folder.database())) {
            return Optional.empty();
        }
        return run(folder, false, transaction -> {
            int format = Format.of(transaction);
            if (format == 0) {
                return Optional.empty();
            }
            Format.upgrade(transaction, format);
            return Optional.of(work.apply(transaction));
        });
    }

    /** Waits for other writers. When it returns, all of the work is on disk; if it throws, none is. */
    static <T> T write(StateFolder folder, Work<T> work) {
        return run(folder, true, transaction -> {
            Format.upgrade(transaction, Format.of(transaction));
            return work.apply(transaction);
        });
    }

    private static <T> T run(StateFolder folder, boolean writes, Work<T> work) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(PATIENCE_MILLIS);
        config.setGetGeneratedKeys(false);
        if (writes) {
            config.enforceForeignKeys(true);
            // On macOS a plain sync leaves the bytes in the drive's cache.
            config.enableFullSync(true);
        } else {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        // As a URI, or a question mark in the path would start the driver's options.
        try (Connection connection =
                config.createConnection("jdbc:sqlite:" + folder.database().toUri())) {
            Transaction transaction = new Transaction(connection);
            if (writes) {
                // Not even the journal mode of a newer format may be touched.
                Format.of(transaction);
                // A write-ahead log would make readers write, and a copy of the folder depend on three files.
                transaction.script("PRAGMA journal_mode = PERSIST");
            }
            transaction.script(writes ? "BEGIN IMMEDIATE" : "BEGIN");
            T result = work.apply(transaction);
            transaction.script("COMMIT");
            return result;
        } catch (SQLException | IOException | IllegalArgumentException | DateTimeException e) {
            throw failure(e);
        }
    }

    static DaybookException failure(Exception cause) {
        String reason = cause instanceof IOException refused ? SystemFaults.reason(refused) : cause.getMessage();
        return new DaybookException(
                List.of(Fault.of(ErrorCode.CATALOG_FAILED, "cannot use " + StateFolder.DATABASE + ": " + reason)),
                cause);
    }

    /** Loads SQLite's native library and the driver's classes. */
    static void loadDriver() throws SQLException {
        try (Connection connection = new SQLiteConfig().createConnection("jdbc:sqlite::memory:")) {
            new Transaction(connection).script("SELECT 1");
        }
    }

    void script(String statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        }
    }

    void update(String sql, @Nullable Object... values) throws SQLException {
        bind(sql, values).executeUpdate();
    }

    <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) throws SQLException, IOException {
        List<T> results = new ArrayList<>();
        try (ResultSet rows = bind(sql, values).executeQuery()) {
            while (rows.next()) {
                results.add(reader.read(rows));
            }
        }
        return results;
    }

    long number(String sql, @Nullable Object... values) throws SQLException, IOException {
        return query(sql, row -> row.getLong(1), values).get(0);
    }

    /** The value of a column that may be NULL. */
    static <T> @Nullable T optional(ResultSet row, String column, Function<String, T> parser) throws SQLException {
        String text = row.getString(column);
        return text == null ? null : parser.apply(text);
    }

    /** Whatever is not a number or a boolean is stored as its text. */
    private PreparedStatement bind(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        for (int index = 0; index < values.length; index++) {
            Object value = values[index];
            boolean plain = value == null || value instanceof Number || value instanceof Boolean;
            statement.setObject(index + 1, plain ? value : String.valueOf(value));
        }
        return statement;
    }
}
