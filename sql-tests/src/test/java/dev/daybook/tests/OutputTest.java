package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunResult;
import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputTest {
    private static final List<String> BUSINESS = List.of(
            "journal_id",
            "line_number",
            "posting_date",
            "account_code",
            "region",
            "currency",
            "amount_local",
            "amount_reporting",
            "description",
            "source_system");

    private final TestWorkspace workspace;

    /** A thousand active rows in ten columns. */
    OutputTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", """
                SELECT 'J' || range // 2 AS journal_id, range AS line_number, DATE '2026-01-15' AS posting_date,
                       '00' || range % 5 AS account_code, ['EMEA', 'APAC', NULL][range % 3 + 1] AS region, 'EUR' AS currency,
                       (range * 20)::DECIMAL(18, 2) AS amount_local, (range * 22)::DECIMAL(18, 2) AS amount_reporting,
                       'é' AS description, 'ERP' AS source_system FROM range(1000)""");
    }

    private TestWorkspace output(String keys) {
        return workspace.project("- {type: output, destination: out/a.parquet, " + keys + "}");
    }

    @Test
    void byDefaultWritesEveryRowWithTheBusinessThenTheSystemColumns() {
        RunResult.Output output = output("name: all").run().outputs().get(0);

        assertThat(workspace.columns("out/a.parquet"))
                .isEqualTo(output.columns())
                .startsWith(BUSINESS.toArray(String[]::new))
                .endsWith("_row_id", "_source_dataset", "_operation_seq", "_updated_at", "_deleted", "_period")
                .hasSize(16);
        assertThat(workspace.rows("out/a.parquet")).hasSize(1000).hasSize((int) output.rows());
    }

    @Test
    void aStarWritesTheBusinessColumnsUnchanged() {
        output("columns: ['*']").run();

        assertThat(workspace.columns("out/a.parquet")).isEqualTo(BUSINESS);
        assertThat(workspace.rows("out/a.parquet")).isEqualTo(workspace.rows("data/ledger.parquet"));
    }

    @Test
    void writesExactlyTheListedColumnsInTheirOrder() {
        output("columns: [amount_reporting, JOURNAL_ID, account_code, amount_local]")
                .run();

        assertThat(workspace.columns("out/a.parquet"))
                .containsExactly("amount_reporting", "journal_id", "account_code", "amount_local");
        assertThat(workspace.rows("out/a.parquet"))
                .isEqualTo(workspace.rows(
                        "data/ledger.parquet", "amount_reporting, journal_id, account_code, amount_local"));
    }

    @Test
    void systemColumnsMayBeListedAroundTheStar() {
        output("columns: [_period, '*', _deleted]").run();

        assertThat(workspace.columns("out/a.parquet"))
                .hasSize(12)
                .startsWith("_period", "journal_id")
                .endsWith("_deleted");
    }

    @Test
    void unknownColumnsAreAllListedBesideTheAvailableOnes() {
        output("columns: [journal_id, price, quantity]")
                .assertRefused(
                        ErrorCode.COLUMN_NOT_FOUND, "\"price\", \"quantity\"", String.join(", ", BUSINESS), "_row_id");
    }

    @Test
    void aColumnListedTwiceIsRefused() {
        output("columns: ['*', region]").assertRefused(ErrorCode.INVALID_DEFINITION, "\"region\" twice");
    }

    @Test
    void leavesDeletedRowsOutUnlessAskedForThem() {
        workspace
                .dataset("ledger", "snapshot", "SELECT range AS id, range % 10 = 0 AS _deleted FROM range(100)")
                .project("""
                - {type: output, destination: out/default.parquet}
                - {type: output, destination: out/active.parquet, include_deleted: false, selector: _deleted OR id < 10}
                - {type: output, destination: out/all.parquet, include_deleted: true}
                - {type: output, destination: out/deleted.parquet, include_deleted: true, selector: _deleted}
                """)
                .run();

        String counts = "COUNT(*), COUNT_IF(_deleted)";
        assertThat(workspace.rows("out/default.parquet", counts)).containsExactly("90|0");
        assertThat(workspace.rows("out/active.parquet", counts)).containsExactly("9|0");
        assertThat(workspace.rows("out/all.parquet", counts)).containsExactly("100|10");
        assertThat(workspace.rows("out/deleted.parquet", counts)).containsExactly("10|10");
    }

    @Test
    void writesTheRowsThatItsSelectorPicks() {
        String condition = "amount_local > 10000 AND region = 'EMEA'";
        output("columns: ['*'], selector: " + condition).run();

        assertThat(workspace.rows("out/a.parquet"))
                .hasSize(167)
                .isEqualTo(DuckDb.rows("FROM " + workspace.table("data/ledger.parquet") + " WHERE " + condition));
    }

    @Test
    void itsSelectorRaisesNoErrorOnADeletedRowUnlessThatIsIncluded() {
        String operations = """
                - {type: delete, selector: amount_local = 0}
                - {type: output, destination: out/a.parquet, selector: 100 / amount_local > 2, include_deleted: %s}
                """;

        assertThat(workspace
                        .project(operations.formatted(false))
                        .run()
                        .outputs()
                        .get(0)
                        .rows())
                .isEqualTo(2);
        workspace.project(operations.formatted(true)).assertFails(ErrorCode.DIVISION_BY_ZERO, "operation 2");
    }

    @Test
    void aSelectorThatIsNotBooleanIsRefused() {
        output("selector: amount_local").assertRefused(ErrorCode.TYPE_MISMATCH, "selector: amount_local");
    }

    @Test
    void selectingProjectingAndSortingLeaveTheWorkingDatasetUnchanged() {
        assertThat(workspace.after("""
                - {type: output, destination: out/a.csv, selector: region = 'APAC', columns: [region], order_by: [line_number desc]}
                """, "'*'")).isEqualTo(workspace.rows("data/ledger.parquet"));
    }

    @Test
    void aCheckpointHoldsTheRowsThatTheNextOperationGets() {
        assertThat(workspace.after("""
                - {type: update, assignments: [{column: amount_local, expression: amount_local * 2}]}
                - {type: output, destination: out/checkpoint.parquet}
                - {type: aggregate, keep_details: false, aggregations: [{column: amount_local, expression: SUM(amount_local)}]}
                """, "amount_local"))
                .containsExactly("19980000.00")
                .isEqualTo(workspace.rows("out/checkpoint.parquet", "SUM(amount_local)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "region; region NULLS LAST",
                "region desc, account_code; region DESC NULLS LAST, account_code",
                "region nulls first, region desc; region NULLS FIRST"
            })
    void sortsWithNullsLastAndTiesInRowOrder(String keys, String sql) {
        output("columns: [line_number], order_by: [" + keys + "]").run();

        assertThat(workspace.rows("out/a.parquet"))
                .isEqualTo(DuckDb.rows("SELECT line_number FROM " + workspace.table("data/ledger.parquet")
                        + " ORDER BY " + sql + ", line_number"));
    }

    @Test
    void sortingByAnUnknownColumnIsRefused() {
        output("order_by: [regoin]").assertRefused(ErrorCode.COLUMN_NOT_FOUND, "did you mean \"region\"");
    }

    @Test
    void parquetIsSnappyUnlessAnOptionSaysOtherwise() {
        workspace.project("""
                - {type: output, destination: out/a.parquet}
                - {type: output, destination: out/b.parquet, options: {compression: zstd}}
                """).run();

        assertThat(DuckDb.rows(
                        "SELECT DISTINCT compression FROM parquet_metadata(" + workspace.table("out/a.parquet") + ")"))
                .containsExactly("SNAPPY");
        assertThat(DuckDb.rows(
                        "SELECT DISTINCT compression FROM parquet_metadata(" + workspace.table("out/b.parquet") + ")"))
                .containsExactly("ZSTD");
    }

    @Test
    void anUnknownOptionIsRefused() {
        output("options: {compresion: zstd}").assertRefused(ErrorCode.INVALID_DEFINITION, "compresion", "compression");
    }

    @Test
    void aNestedColumnStopsOnlyAnOutputThatNeedsIt() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS id, [1, 2] AS tags");

        output("name: all").assertRefused(ErrorCode.TYPE_MISMATCH, "tags");
        assertThat(workspace.after("""
                - {type: delete, selector: id = 2}
                - {type: output, destination: out/ids.csv, columns: [id]}
                - {type: aggregate, aggregations: [{column: id, expression: COUNT(*) + 1}]}
                """, "id")).containsExactly("1", "2");
    }
}
