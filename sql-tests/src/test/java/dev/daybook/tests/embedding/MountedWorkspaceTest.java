package dev.daybook.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.type.DaybookTypeSystem;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MountedWorkspaceTest {
    @TempDir
    Path root;

    private TestWorkspace workspace;

    @BeforeEach
    void register() {
        workspace = new TestWorkspace(root);
        workspace
                .dataset("ledger", "snapshot", """
                        SELECT * FROM (VALUES (1, 'O''Hara', 1.50::DECIMAL(38, 2), TIMESTAMP '2026-01-31 23:59:59.999', DATE '2026-01-31'),
                            (2, 'fees', 123456789012345678901.25, TIMESTAMP '2026-01-31 23:59:59.999999', NULL)) t(line, account, amount, posted, day)""")
                .project("- {type: output, register_as_dataset: closed}")
                .run();
    }

    private List<String> query(String operand, String properties, String sql) throws SQLException {
        workspace.write("model.json", """
                {"version": "1.0", "defaultSchema": "books", "schemas": [
                  {"name": "books", "type": "custom", "factory": "dev.daybook.mount.WorkspaceSchemaFactory",
                   "operand": {"workspace": "."%s}},
                  {"name": "crm", "tables": [{"name": "owners", "type": "view",
                   "sql": "SELECT * FROM (VALUES (1, 'Ada'), (3, 'Bob')) t(line, owner)"}]}]}
                """.formatted(operand));
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:calcite:caseSensitive=false;" + properties + "model=" + root.resolve("model.json"));
                Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            while (results.next()) {
                rows.add(results.getString(1));
            }
        }
        return rows;
    }

    private List<String> query(String sql) throws SQLException {
        return query("", "", sql);
    }

    @Test
    void joinsARegisteredDatasetWithAnotherSchema() throws SQLException {
        assertThat(query("SELECT owner || ' ' || account FROM closed JOIN crm.owners USING (line)"))
                .containsExactly("Ada O'Hara");
        assertThat(query("SELECT COUNT(*) FROM closed")).containsExactly("2");
        assertThat(query("SELECT COUNT(*) FROM closed WHERE line > 1")).containsExactly("1");
        assertThat(query("SELECT * FROM closed WHERE line = 1")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "account = 'O''Hara'",
                "account IN ('O''Hara', 'x') AND line BETWEEN 0 AND 5",
                "line < 1.5",
                "amount = 1.5",
                "\"day\" IS NOT NULL",
                "\"day\" >= DATE '2026-01-31'",
                "posted = TIMESTAMP '2026-01-31 23:59:59.999'",
                "line > 0 AND UPPER(account) LIKE 'O%'",
                "NOT (line = 2 OR account IS NULL)"
            })
    void filtersPickTheRightRowsWhoeverAppliesThem(String condition) throws SQLException {
        assertThat(query("SELECT line FROM closed WHERE " + condition)).containsExactly("1");
    }

    @Test
    void aValueThatCalciteCannotHoldIsAnErrorThatNamesTheSetting() throws SQLException {
        assertThatThrownBy(() -> query("SELECT amount FROM closed")).hasStackTraceContaining("typeSystem=");
        assertThatThrownBy(() -> query("SELECT posted FROM closed"))
                .hasStackTraceContaining("truncate_to_milliseconds");

        assertThat(query("", "typeSystem=" + DaybookTypeSystem.class.getName() + ";", "SELECT SUM(amount) FROM closed"))
                .containsExactly("123456789012345678902.75");
        assertThat(query(", \"truncate_to_milliseconds\": true", "", "SELECT COUNT(DISTINCT posted) FROM closed"))
                .containsExactly("1");
    }

    @Test
    void filtersAndColumnsReachTheParquetScan() throws SQLException, IOException {
        workspace.dataset("big", "snapshot", "SELECT i AS a, i * 2 AS b FROM range(4096) t(i)", "ROW_GROUP_SIZE 2048");
        String chunk =
                "SELECT data_page_offset FROM parquet_metadata(%s) WHERE row_group_id = 1 AND path_in_schema = 'b'";
        try (RandomAccessFile file =
                new RandomAccessFile(workspace.path("data/big.parquet").toFile(), "rw")) {
            file.seek(Long.parseLong(dev.daybook.tests.DuckDb.rows(chunk.formatted(workspace.table("data/big.parquet")))
                    .get(0)));
            file.write(new byte[64]);
        }
        String sources = ", \"schema\": \"sources\"";

        assertThatThrownBy(() -> query(sources, "", "SELECT MAX(b) FROM big")).hasStackTraceContaining("big.parquet");
        assertThat(query(sources, "", "SELECT MAX(b) FROM big WHERE a < 100")).containsExactly("198");
        assertThat(query(sources, "", "SELECT MAX(a) FROM big")).containsExactly("4095");
    }

    @Test
    void aMisspeltOperandIsRefused() {
        assertThatThrownBy(() -> query(", \"shema\": \"sources\"", "", "VALUES 1"))
                .hasStackTraceContaining("unknown key \"shema\"");
    }
}
