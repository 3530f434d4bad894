package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunResult;
import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppendTest {
    private static final String APPEND = "- type: append\n  source: {dataset_id: budgets}\n";
    private static final String ONLY_ADDED = "\n- {type: delete, selector: _operation_seq = 0}";
    private static final String FOUR_BUDGETS =
            "SELECT 'A' || range AS account_code, 100 * range AS amount FROM range(4)";
    private static final String TWELVE_BUDGETS = """
            SELECT 'B' || range AS budget_id, ['original', 'revised', 'forecast'][range % 3 + 1] AS budget_type,
                   'A' || range % 2 AS account_code, 1000 * (range + 1) AS amount FROM range(12)""";
    private static final String HUNDRED_BUDGETS =
            "SELECT 'A' || range % 5 AS account_code, 'C' || range % 2 AS cost_center, range AS amount FROM range(100)";

    private final TestWorkspace workspace;

    AppendTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "period", """
                SELECT 'J' || range AS journal_id, 'A0' AS account_code, range::DECIMAL(9, 2) AS amount,
                       'posted' AS description, '2026-01' AS _period FROM range(10)""");
    }

    private List<String> added(String budgets, String keys, String columns) {
        return workspace.dataset("budgets", "snapshot", budgets).after(APPEND + keys.indent(2) + ONLY_ADDED, columns);
    }

    private TestWorkspace appending(String budgets, String keys) {
        return workspace
                .dataset("budgets", "snapshot", budgets)
                .project(APPEND + keys.indent(2) + "- {type: output, destination: out/a.parquet}");
    }

    @Test
    void tenTransactionsAndFourBudgetsMakeFourteenRows() {
        appending(FOUR_BUDGETS, "").run();

        assertThat(workspace.rows("out/a.parquet", "journal_id, account_code, amount, description"))
                .hasSize(14)
                .startsWith("J0|A0|0.00|posted")
                .endsWith(
                        "J9|A0|9.00|posted",
                        "NULL|A0|0.00|NULL",
                        "NULL|A1|100.00|NULL",
                        "NULL|A2|200.00|NULL",
                        "NULL|A3|300.00|NULL");
    }

    @Test
    void columnsLeavesOutABudgetIdAndTheMissingColumnsAreNull() {
        assertThat(added(TWELVE_BUDGETS + " LIMIT 1", "columns: [account_code, amount]", "'*'"))
                .containsExactly("NULL|A0|1000.00|NULL");
    }

    @Test
    void alignsColumnsByNameInAnyOrderAndCase() {
        assertThat(added("SELECT 'd' AS DESCRIPTION, 5 AS Amount, 'a' AS account_code, 'j' AS journal_id", "", "'*'"))
                .containsExactly("j|a|5.00|d");
    }

    @Test
    void extraColumnsAreAllNamedWithTheWayOut() {
        appending(TWELVE_BUDGETS, "")
                .assertRefused(ErrorCode.EXTRA_COLUMNS, "budget_id, budget_type", "columns: [account_code, amount]");
    }

    @Test
    void theSourceSelectorSeesSourceColumnsThatAreNotKept() {
        assertThat(added(TWELVE_BUDGETS, "source_selector: budget_type = 'original'\ncolumns: [amount]", "amount"))
                .containsExactly("1000.00", "4000.00", "7000.00", "10000.00");
    }

    @Test
    void theSourceSelectorComparesTheSourcesAmounts() {
        assertThat(added(TWELVE_BUDGETS, "source_selector: amount > 10000\ncolumns: [amount]", "amount"))
                .containsExactly("11000.00", "12000.00");
    }

    @Test
    void aNarrowSourceSelectorAddsFiveRowsOfAHundred() {
        assertThat(added(HUNDRED_BUDGETS, "source_selector: amount >= 95\ncolumns: [amount]", "amount"))
                .hasSize(5);
    }

    @Test
    void theSourceSelectorDoesNotSeeWorkingColumns() {
        appending(FOUR_BUDGETS, "source_selector: journal_id = 'J1'")
                .assertRefused(ErrorCode.COLUMN_NOT_FOUND, "journal_id");
    }

    @Test
    void aSourceSelectorThatMatchesNothingLeavesTheWorkingDatasetAsItWas() {
        RunResult result =
                appending(FOUR_BUDGETS, "source_selector: amount < 0").run();

        assertThat(result.warnings()).isEmpty();
        assertThat(workspace.rows("out/a.parquet", "COUNT(*), MAX(_operation_seq)"))
                .containsExactly("10|0");
    }

    @Test
    void anAggregationIntoANewColumnNeedsAType() {
        String keys =
                "aggregation: {group_by: [account_code], aggregations: [{column: total_budget, expression: SUM(amount)%s}]}";

        appending(TWELVE_BUDGETS, keys.formatted("")).assertRefused(ErrorCode.EXTRA_COLUMNS, "total_budget");
        appending(TWELVE_BUDGETS, keys.formatted(", type: decimal, precision: 12, scale: 1"))
                .run();

        assertThat(workspace.rows("out/a.parquet", "account_code, total_budget"))
                .hasSize(12)
                .endsWith("A0|NULL", "A0|36000.0", "A1|42000.0");
    }

    @Test
    void aggregatesAHundredRowsIntoFiveAccountsWithEveryFunction() {
        assertThat(added(HUNDRED_BUDGETS, """
                aggregation:
                  group_by: [account_code]
                  aggregations:
                    - {column: amount, expression: SUM(amount)}
                    - {column: lines, expression: COUNT(*), type: integer}
                    - {column: mean, expression: AVG(amount), type: decimal, precision: 9, scale: 1}
                    - {column: least, expression: MIN_AGG(amount), type: integer}
                    - {column: most, expression: MAX_AGG(amount), type: integer}
                """, "account_code, amount, lines, mean, least, most"))
                .containsExactly(
                        "A0|950.00|20|47.5|0|95",
                        "A1|970.00|20|48.5|1|96",
                        "A2|990.00|20|49.5|2|97",
                        "A3|1010.00|20|50.5|3|98",
                        "A4|1030.00|20|51.5|4|99");
    }

    @Test
    void selectsThenAggregatesThenMapsColumns() {
        assertThat(added(HUNDRED_BUDGETS, """
                source_selector: amount < 50
                aggregation: {group_by: [cost_center], aggregations: [{column: total, expression: SUM(amount)}]}
                columns: [{column: description, expression: cost_center}, {column: amount, expression: total}]
                """, "description, amount")).containsExactly("C0|600.00", "C1|625.00");
    }

    @Test
    void aggregatingNoRowsAddsNone() {
        assertThat(added(FOUR_BUDGETS, """
                source_selector: amount < 0
                aggregation: {aggregations: [{column: amount, expression: COUNT(*)}]}
                """, "amount")).isEmpty();
    }

    @Test
    void groupingByAColumnThatTheSourceLacksIsRefused() {
        appending(
                        FOUR_BUDGETS,
                        "aggregation: {group_by: [journal_id], aggregations: [{column: amount, expression: SUM(amount)}]}")
                .assertRefused(ErrorCode.COLUMN_NOT_FOUND, "\"journal_id\", which dataset \"budgets\" does not have");
    }

    @Test
    void anAggregationOfAnUngroupedColumnIsRefused() {
        appending(
                        FOUR_BUDGETS,
                        "aggregation: {group_by: [account_code], aggregations: [{column: amount, expression: amount}]}")
                .assertRefused(ErrorCode.INVALID_EXPRESSION, "amount");
    }

    @Test
    void keepingAColumnThatTheSourceLacksIsRefused() {
        appending(FOUR_BUDGETS, "columns: [amont]")
                .assertRefused(ErrorCode.COLUMN_NOT_FOUND, "did you mean \"amount\"");
    }

    @Test
    void aPeriodSourceGivesOnlyTheRunsPeriod() {
        workspace.dataset(
                "budgets", "period", "FROM (VALUES (1, '2025-12'), (2, '2026-01'), (3, '2026-02')) t(amount, _period)");

        assertThat(workspace.after(APPEND + ONLY_ADDED, "amount, _period")).containsExactly("2.00|2026-01");
    }

    @Test
    void aBitemporalSourceGivesTheRowsInForceOnTheFirstDay() {
        workspace.dataset("budgets", "bitemporal", """
                FROM (VALUES (1, DATE '2025-01-01', DATE '2026-01-01'), (2, DATE '2026-01-01', NULL), (3, DATE '2026-01-02', NULL))
                t(amount, _period_from, _period_to)""");

        assertThat(workspace.after(APPEND + ONLY_ADDED, "amount")).containsExactly("2.00");
    }

    @Test
    void aSnapshotSourceGivesAllRowsInTheRunsPeriod() {
        assertThat(added("FROM (VALUES (1, '2025-12'), (2, '2026-01')) t(amount, _period)", "", "amount, _period"))
                .containsExactly("1.00|2026-01", "2.00|2026-01");
    }

    @Test
    void aSourceWithNoRowsInThePeriodIsAWarning() {
        workspace
                .dataset("budgets", "period", "SELECT 1 AS amount, '2025-12' AS _period")
                .project(APPEND + "- {type: output, destination: out/a.parquet}");

        assertThat(workspace.run().warnings()).singleElement().asString().contains("operation 1", "budgets", "2026-01");
    }

    @Test
    void addedRowsGetTheirOwnSystemColumns() {
        appending("SELECT 1 AS amount, 'old' AS _row_id, 'other' AS _source_dataset, 9 AS _operation_seq", "")
                .run();

        assertThat(workspace.rows(
                        "out/a.parquet",
                        "LENGTH(_row_id), _source_dataset, _operation_seq, _deleted, _updated_at IS NULL"))
                .endsWith("36|ledger|0|false|true", "36|budgets|1|false|false");
    }

    @Test
    void rowsWithTheSameNaturalKeyAreKeptUnderDifferentIds() {
        workspace
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: period, natural_key_columns: [journal_id]}")
                .dataset("budgets", "snapshot", "SELECT 'J1' AS journal_id FROM range(2)")
                .project(APPEND + APPEND + "- {type: output, destination: out/a.parquet, selector: journal_id = 'J1'}")
                .run();

        assertThat(workspace.rows("out/a.parquet", "COUNT(*), COUNT(DISTINCT _row_id::UUID)"))
                .containsExactly("5|5");
    }

    @Test
    void skipsTheSourcesDeletedRows() {
        assertThat(added("FROM (VALUES (1, true), (2, false), (3, NULL)) t(amount, _deleted)", "", "amount"))
                .containsExactly("2.00", "3.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "columns: [amount]", "columns: [{column: amount, expression: amount}]"})
    void aSourceValueIsNeverRounded(String keys) {
        appending("SELECT 1.005 AS amount", keys).assertFails(ErrorCode.BAD_DATA, "1.005");
    }

    @Test
    void aComputedValueIsRounded() {
        assertThat(added("SELECT 1.005 AS amount", "columns: [{column: amount, expression: amount * 1}]", "amount"))
                .containsExactly("1.01");
    }

    @Test
    void typesThatCanNeverAgreeAreRefused() {
        appending("SELECT DATE '2026-01-01' AS amount", "").assertRefused(ErrorCode.TYPE_MISMATCH, "amount", "date");
    }

    @Test
    void anUnknownDatasetIsRefused() {
        workspace.project(APPEND).assertRefused(ErrorCode.DATASET_NOT_FOUND, "budgets", "close.yaml:6");
    }

    @Test
    void aSourceWithoutFilesIsRefused() {
        workspace
                .write("budgets.yaml", "dataset: {id: budgets, temporal_mode: snapshot}")
                .project(APPEND)
                .assertRefused(ErrorCode.SOURCE_NOT_FOUND, "data/budgets.parquet");
    }

    @Test
    void appendingTheProjectsOwnInputIsRefused() {
        workspace
                .project("- {type: append, source: {dataset_id: ledger}}")
                .assertRefused(ErrorCode.SELF_APPEND, "ledger");
    }
}
