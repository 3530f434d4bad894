package dev.daybook.tests.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlExportTest {
    private final TestWorkspace workspace;

    SqlExportTest(@TempDir Path root) {
        workspace = new TestWorkspace(root.resolve("it's [a] *folder"));
    }

    private TestWorkspace.CommandResult explain(String dialect) {
        return workspace.command("explain", "close", "--period", "2026-01", "--format", "sql", "--dialect", dialect);
    }

    /** Runs the printed script, and writes each output where its comment says. */
    private void runOnDuckDb() throws SQLException, IOException {
        Files.createDirectories(workspace.path("duckdb/out"));
        String script = Pattern.compile("(?ms)^-- operation \\d+: (\\S+)\n(.*?);$")
                .matcher(explain("duckdb").success())
                .replaceAll(output -> java.util.regex.Matcher.quoteReplacement(
                        "COPY (%s) TO %s;".formatted(output.group(2), workspace.table("duckdb/" + output.group(1)))));
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(script);
        }
    }

    private void assertSameAsLocally(List<String> outputs, Path scratch) throws SQLException, IOException {
        runOnDuckDb();
        workspace.run();
        TestWorkspace copies = new TestWorkspace(scratch);
        for (String output : outputs) {
            Files.copy(workspace.path(output), scratch.resolve("ours.parquet"), StandardCopyOption.REPLACE_EXISTING);
            Files.copy(
                    workspace.path("duckdb/" + output),
                    scratch.resolve("theirs.parquet"),
                    StandardCopyOption.REPLACE_EXISTING);
            assertThat(EdgeValues.contents(copies, "theirs.parquet"))
                    .containsExactlyElementsOf(EdgeValues.contents(copies, "ours.parquet"));
        }
    }

    private void ledger(String values) {
        workspace.dataset("ledger", "snapshot", "SELECT * FROM (VALUES " + values + ") AS t (code, amount)");
    }

    @Test
    void duckDbComputesAwkwardValuesAsWeDo(@TempDir Path scratch) throws SQLException, IOException {
        workspace.project(EdgeValues.write(workspace));
        assertSameAsLocally(EdgeValues.OUTPUTS, scratch);
    }

    @Test
    void readsFilesThatDifferInTheirColumnsAndTakeValuesFromTheirFolders(@TempDir Path scratch)
            throws SQLException, IOException {
        workspace
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: period}")
                .parquet(
                        "data/ledger/_period=2026-01/entity=06/a.parquet",
                        "SELECT 1.5::DECIMAL(4,2) AS Amount, TIMESTAMPTZ '2026-01-31 23:30:00+00' AS booked")
                .parquet(
                        "data/ledger/_period=2026-01/entity=UK/b.parquet",
                        "SELECT TIMESTAMP '2026-01-01 00:00:01' AS booked, 1.005::DECIMAL(7,3) AS amount")
                .parquet(
                        "data/ledger/_period=2026-02/entity=UK/c.parquet",
                        "SELECT 9 AS amount, TIMESTAMP '2026-02-01' AS booked")
                .project("- {type: output, destination: out/all.parquet, columns: [entity, amount, booked, _period]}");

        assertThat(explain("duckdb").success())
                .contains("a.parquet", "b.parquet")
                .doesNotContain("c.parquet");
        assertSameAsLocally(List.of("out/all.parquet"), scratch);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {type: update, assignments: [{column: y, expression: 1 / (amount - 2)}]} | DIVISION_BY_ZERO | divides 1 by zero
            {type: update, assignments: [{column: amount, expression: amount * 9}]} | OVERFLOW | cannot fit 18.0 into decimal(2,1)
            {type: update, assignments: [{column: y, expression: CAST(code AS integer)}]} | BAD_DATA | cannot read 'O''Hara' as integer
            {type: aggregate, group_by: [], aggregations: [{column: y, expression: SUM(CAST(9e37 AS decimal(38)))}]} | OVERFLOW | into decimal(38,0)
            {type: update, joins: [{alias: r, dataset_id: rates, on: code = r.code}], assignments: [{column: y, expression: "1"}]} | LOOKUP_MISSED | finds no row of "rates" for code = 'O''Hara'
            {type: update, joins: [{alias: r, dataset_id: rates, on: amount < r.rate}], assignments: [{column: y, expression: "1"}]} | LOOKUP_AMBIGUOUS | for amount = 2.0
            {type: allocate, to: {alias: r, dataset_id: rates, on: "TRUE"}, weight: r.rate - 4, amounts: [amount]} | BAD_DATA | gets the weight -1
            {type: assert, condition: amount > 2} | ASSERTION_FAILED | does not hold for 2 row
            """)
    void aCheckRaisesOurErrorWithItsCause(String operation, ErrorCode code, String cause) {
        ledger("('O''Hara', 2.0), ('7', 1.0)");
        workspace
                .dataset("rates", "snapshot", "SELECT * FROM (VALUES ('7', 3), ('8', 4)) AS t (code, rate)")
                .project("- " + operation + "\n- {type: output, destination: out/all.parquet}");

        workspace.assertFails(code, cause);
        assertThatThrownBy(this::runOnDuckDb)
                .hasMessageContainingAll("error[" + code + "]: close.yaml:5: operation 1", cause);
    }

    @Test
    void stopsAtAValueThatTheTargetMightComputeOtherwise() {
        ledger("('İ', 1.0), ('i', 2.0)");
        workspace.project("- {type: output, selector: LOWER(code) = 'i', destination: out/all.parquet}");

        assertThatThrownBy(this::runOnDuckDb).hasMessageContainingAll("error[NOT_EXACT]", "LOWER of 'İ'", "DuckDB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            duckdb | SUM(CAST(amount AS double)) OVER () | a SUM or AVG of doubles, which DuckDB
            spark  | SPLIT_PART(code, code, 1)           | SPLIT_PART, which Spark
            spark  | CAST(CAST(amount AS double) AS integer) | from double to integer, which Spark
            """)
    void refusesByNameWhatTheTargetCannotComputeExactly(String dialect, String expression, String name) {
        ledger("('a', 1.0)");
        workspace.project("""
                - {type: update, assignments: [{column: y, expression: "%s"}]}
                - {type: output, destination: out/all.parquet}
                """.formatted(expression));

        explain(dialect).assertError(2, ErrorCode.UNSUPPORTED, name);
        workspace
                .command("run", "close", "--period", "2026-01", "--engine", "spark")
                .assertError(2, ErrorCode.UNSUPPORTED);
    }

    @Test
    void textStaysTextInSparksDialect() {
        workspace.project(EdgeValues.write(workspace));

        assertThat(explain("spark").success())
                .contains(
                        "' a\\'b\\\\\\u0024{env:HOME} '",
                        "AS `it's ``a`` \"label\"`",
                        "it's \\[a\\] \\*folder/data/ledger.parquet`")
                .doesNotContain("${");
    }

    @Test
    void checksAPeriodColumnThatTheScriptWouldNot() {
        workspace
                .dataset(
                        "ledger",
                        "period",
                        "SELECT * FROM (VALUES ('2026-01'), ('2026-011'), ('2026-02')) AS t (_period)")
                .project("- {type: output, destination: out/all.parquet}");

        explain("duckdb").assertError(1, ErrorCode.BAD_DATA, "2026-011");
    }

    @Test
    void aLargeTextFileIsRefusedRatherThanReadOtherwise() {
        workspace
                .write(
                        "ledger.yaml",
                        "dataset: {id: ledger, temporal_mode: snapshot, columns: [{name: code, type: string}]}")
                .write("data/ledger.csv", "code\n" + "a\n".repeat(10_001))
                .project("- {type: output, destination: out/all.parquet}");

        explain("duckdb").assertError(2, ErrorCode.UNSUPPORTED, "too many rows");
    }

    @Test
    void optionsThatDoNotGoTogetherAreRefused() {
        ledger("('a', 1.0)");
        workspace.command("explain", "close", "--format", "sql").assertError(2, ErrorCode.INVALID_CALL, "--dialect");
        workspace.command("run", "close", "--master", "local").assertError(2, ErrorCode.INVALID_CALL, "--engine spark");
    }
}
