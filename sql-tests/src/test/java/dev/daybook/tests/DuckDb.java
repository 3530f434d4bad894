package dev.daybook.tests;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;

/** The independent reader, writer and calculator that results are checked against. */
public final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    public static synchronized void execute(String sql) {
        try (Statement statement = CONNECTION.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** Each row as its values' SQL text with bars between them, as in {@code 0012|1.50|NULL}. */
    public static synchronized List<String> rows(String query) {
        String asText = "SELECT COLUMNS(*)::VARCHAR FROM (" + query + ")";
        try (Statement statement = CONNECTION.createStatement();
                ResultSet result = statement.executeQuery(asText)) {
            int width = result.getMetaData().getColumnCount();
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= width; column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(query, e);
        }
    }

    /** The path as a string literal, which DuckDB also takes as a table. */
    public static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    private static Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", "1");
        // It can mistake a replaced file for an earlier one of the same size.
        settings.setProperty("enable_external_file_cache", "false");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
