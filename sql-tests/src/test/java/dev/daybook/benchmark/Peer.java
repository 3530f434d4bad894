package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import dev.daybook.tests.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB on all cores, in a fresh database. */
final class Peer implements AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    Peer() throws SQLException {
        // It is fastest when it may reorder rows, which Daybook never does.
        execute("SET autoinstall_known_extensions = false; SET preserve_insertion_order = false");
    }

    /** With a view of each Parquet file, and each folder of them, in a workspace's {@code data}. */
    static Peer viewing(Path root) throws IOException, SQLException {
        Peer peer = new Peer();
        for (Path entry : MoreFiles.listFiles(root.resolve("data"))) {
            if (Files.isDirectory(entry) || entry.toString().endsWith(".parquet")) {
                peer.execute("CREATE VIEW %s AS FROM %s"
                        .formatted(
                                MoreFiles.getNameWithoutExtension(entry),
                                DuckDb.literal(Files.isDirectory(entry) ? entry.resolve("*.parquet") : entry)));
            }
        }
        return peer;
    }

    Connection connection() {
        return connection;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A file's number of rows and a hash of them, whatever their order. */
    String digest(Path file, String columns) throws SQLException {
        String source = file.toString().endsWith(".csv") ? "read_csv(%s, all_varchar = true)" : "%s";
        String sql =
                "SELECT COUNT(*) || '/' || COALESCE(SUM(hash(t)), 0) FROM (SELECT COLUMNS(*)::VARCHAR FROM (SELECT %s FROM %s)) t";
        return firstRow(sql.formatted(columns, source.formatted(DuckDb.literal(file))))
                .get(0);
    }

    List<String> firstRow(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            checkState(result.next());
            List<String> values = new ArrayList<>();
            while (values.size() < result.getMetaData().getColumnCount()) {
                values.add(result.getString(values.size() + 1));
            }
            return values;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
