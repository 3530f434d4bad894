package dev.daybook.adapters.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.avatica.util.ByteString;

/** An independent writer and reader of Parquet, to compare with. */
final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    private static Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path write(Path file, String query, String... options) throws SQLException {
        try (Statement statement = CONNECTION.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (" + String.join(", ", options)
                    + (options.length > 0 ? ", " : "") + "FORMAT parquet)");
        }
        return file;
    }

    /** An expression's values over a file, boxed as Daybook boxes the type. */
    static List<Object> values(Path file, String expression, ColumnType type) throws SQLException {
        String selected = switch (type.kind()) {
            case DATE -> expression + " - DATE '1970-01-01'";
            case TIME, TIMESTAMP -> "epoch_us(" + expression + ")";
            case DOUBLE -> expression + "::DOUBLE";
            case STRING, DECIMAL -> expression + "::VARCHAR";
            default -> expression;
        };
        List<Object> values = new ArrayList<>();
        try (Statement statement = CONNECTION.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + selected + " FROM '" + file + "'")) {
            while (rows.next()) {
                values.add(rows.getObject(1) == null ? null : box(rows, type));
            }
        }
        return values;
    }

    private static Object box(ResultSet row, ColumnType type) throws SQLException {
        return switch (type.kind()) {
            case STRING, DOUBLE, BOOLEAN -> row.getObject(1);
            case DECIMAL -> new BigDecimal(row.getString(1));
            case BINARY -> new ByteString(row.getBytes(1));
            default -> Boxing.fromLong(row.getLong(1), type);
        };
    }

    /** Checks that DuckDB finds in {@code file} the values that Daybook finds in {@code original}. */
    static void assertAgrees(Path file, Path original) throws IOException, SQLException {
        List<Column> columns = ParquetFiles.columns(original);
        List<Batch> batches = ParquetFiles.batches(original);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            List<Object> ours = new ArrayList<>();
            for (Batch batch : batches) {
                ours.addAll(ParquetFiles.boxed(batch.column(i), column.type()));
            }
            assertThat(ours).as(column.name()).isEqualTo(values(file, '"' + column.name() + '"', column.type()));
        }
    }
}
