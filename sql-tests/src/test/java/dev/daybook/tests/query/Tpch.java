package dev.daybook.tests.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The tables and queries of TPC-H, as the generator's library has them. */
public final class Tpch {
    public static final int QUERIES = 22;

    private Tpch() {}

    /** Writes each table as a snapshot dataset of one Parquet file, and gives DuckDB a view of it. */
    public static void generate(Path folder, double scale) throws IOException {
        TestWorkspace workspace = new TestWorkspace(folder);
        Path text = Files.createTempFile(folder, "table", ".tbl");
        for (TpchTable<?> table : TpchTable.getTables()) {
            try (Writer out = Files.newBufferedWriter(text)) {
                for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                    String line = row.toLine();
                    out.append(line, 0, line.length() - 1).append('\n');
                }
            }
            String columns = table.getColumns().stream()
                    .map(column -> column.getColumnName() + ": '" + type(column) + "'")
                    .collect(joining(", "));
            Oracle.dataset(
                    workspace,
                    table.getTableName(),
                    "FROM read_csv(%s, delim = '|', header = false, auto_detect = false, columns = {%s})"
                            .formatted(DuckDb.literal(text), columns));
        }
        Files.delete(text);
    }

    /** Query 1 to 22, in SQL that both Daybook and DuckDB take. */
    public static String query(int number) throws IOException {
        return Resources.toString(Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
                .replaceAll("--.*", "")
                .replaceAll("(?i)decimal '([\\d.]+)'", "$1")
                .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                .replace(";", "")
                .strip();
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case INTEGER, IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15,2)";
            case DATE -> "DATE";
            case VARCHAR -> "VARCHAR";
        };
    }
}
