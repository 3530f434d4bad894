package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace.CommandResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodTest {
    private static final String RATES = """
            FROM (VALUES (1, DATE '2025-01-01', DATE '2026-01-01'), (2, DATE '2026-01-01', DATE '2026-01-20'),
                         (3, DATE '2026-01-20', DATE '2026-01-31'), (4, DATE '2026-01-31', DATE '2026-02-01'),
                         (5, DATE '2026-02-01', NULL)) t(id, _period_from, _period_to)""";

    private final TestWorkspace workspace;

    PeriodTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).project("- {type: output, destination: out/a.parquet}");
    }

    /** Rows numbered from 1, whose periods are the given SQL values. */
    private TestWorkspace ledger(String keys, String column, String periods) {
        return workspace
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: period" + keys + "}")
                .parquet(
                        "data/ledger.parquet",
                        "SELECT id, %s FROM unnest([%s]) WITH ORDINALITY t(%1$s, id)".formatted(column, periods));
    }

    private TestWorkspace months(String periods) {
        return ledger("", "_period", periods);
    }

    private CommandResult run(String... options) {
        return workspace.command(Lists.asList("run", "close", options).toArray(String[]::new));
    }

    private List<String> rowsOf(String... options) {
        run(options).success();
        return workspace.rows("out/a.parquet", "id, _period");
    }

    @Test
    void aMonthReadsOnlyItsOwnRows() {
        months("'2025-12', '2026-01', '2026-02', '2026-01'");

        assertThat(rowsOf("--period", "2026-01")).containsExactly("2|2026-01", "4|2026-01");
    }

    @Test
    void aQuarterReadsItsMonthsInFileOrder() {
        months("'2026-03', '2026-04', '2026-01', '2026-02', '2025-12'");

        assertThat(rowsOf("--period", "2026-Q1")).containsExactly("1|2026-03", "3|2026-01", "4|2026-02");
    }

    @Test
    void aYearReadsTheQuartersOfAQuarterlyDatasetAndAMonthIsTooFine() {
        ledger(", period_level: quarter", "_period", "'2026-Q1', '2026-Q2', '2026-Q3', '2026-Q4', '2027-Q1'");

        assertThat(rowsOf("--period", "2026")).hasSize(4).endsWith("4|2026-Q4");
        workspace.assertRefused(ErrorCode.INVALID_PERIOD, "quarter", "2026-01");
    }

    @Test
    void aDateColumnPlacesRowsInMonths() {
        ledger(
                ", period_column: day",
                "day",
                "DATE '2025-12-31', DATE '2026-01-01', DATE '2026-02-28', DATE '2026-03-31', DATE '2026-04-01'");

        assertThat(rowsOf("--period", "2026-Q1")).containsExactly("2|2026-01", "3|2026-02", "4|2026-03");
    }

    @Test
    void theLastMicrosecondOfJanuaryIsInJanuaryOnly() {
        ledger(", period_column: posted", "posted", "TIMESTAMP '2026-01-31 23:59:59.999999', TIMESTAMP '2026-02-01'");

        assertThat(rowsOf("--period", "2026-01")).containsExactly("1|2026-01");
        assertThat(rowsOf("--period", "2026-02")).containsExactly("2|2026-02");
    }

    @Test
    void aTextColumnOfAnotherNameMayHoldThePeriod() {
        ledger(", period_column: period", "period", "'2026-02', '2026-01'");

        assertThat(rowsOf("--period", "2026-01")).containsExactly("2|2026-01");
    }

    @Test
    void aPeriodDatasetNeedsItsPeriodColumn() {
        ledger("", "month", "'2026-01'").assertRefused(ErrorCode.COLUMN_NOT_FOUND, "_period", "data/ledger.parquet");
    }

    @ParameterizedTest
    @CsvSource({
        "--period=2026-01, 2",
        "--period=2026-06, 5",
        "--period=2026-01 --as-of=2026-01-20, 3",
        "--as-of=2025-12-31, 1"
    })
    void aBitemporalDatasetGivesTheRowsInForceOnOneDay(String options, String id) {
        workspace.dataset("ledger", "bitemporal", RATES);

        assertThat(rowsOf(options.split(" ", -1))).singleElement().asString().startsWith(id + "|");
    }

    @Test
    void aReferenceMayAskForThePeriodsLastDay() {
        workspace
                .dataset("ledger", "bitemporal", RATES)
                .project("close", "ledger, as_of: period_end", "- {type: output, destination: out/a.parquet}");

        assertThat(rowsOf("--period", "2026-01")).containsExactly("4|2026-01");
    }

    @Test
    void onlySnapshotsRunWithoutAPeriod() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS id");
        assertThat(rowsOf()).containsExactly("1|NULL");

        months("'2026-01'");
        run().assertError(2, ErrorCode.INVALID_PERIOD, "--period");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-1", "2026-13", "2026-Q5", "202601", "2026-01-01", ""})
    void aMalformedPeriodIsRefused(String period) {
        months("'2026-01'");

        run("--period", period).assertError(2, ErrorCode.INVALID_PERIOD, period);
    }

    @Test
    void aPeriodWithoutRowsListsThoseThatHaveSomeAndKeepsGoodOutputs() {
        months("'2026-02', '2025-11', '2026-02'").write("out/a.parquet", "good");

        workspace.assertFails(ErrorCode.EMPTY_INPUT, "for 2026-01", "It holds 2025-11, 2026-02.", "--allow-empty");

        assertThat(workspace.text("out/a.parquet")).isEqualTo("good");
    }

    @Test
    void thePeriodsOfADateColumnAreListedAsMonths() {
        ledger(", period_column: day", "day", "DATE '2025-12-30', DATE '2025-12-31', DATE '2026-02-01'")
                .assertFails(ErrorCode.EMPTY_INPUT, "It holds 2025-12, 2026-02.");
    }

    @Test
    void aQuarterWithAnEmptyMonthFails() {
        months("'2026-01', '2026-03'");

        run("--period", "2026-Q1").assertError(1, ErrorCode.EMPTY_INPUT, "for 2026-02");
    }

    @Test
    void aBitemporalInputWithNothingInForceFails() {
        workspace.dataset("ledger", "bitemporal", RATES);

        run("--period", "2024-01").assertError(1, ErrorCode.EMPTY_INPUT, "in force on 2024-01-01");
    }

    @Test
    void allowEmptyWritesAnEmptyOutput() {
        months("'2026-02'");

        assertThat(rowsOf("--period", "2026-01", "--allow-empty")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "'2026-01', '2026-1'; row 2; '2026-1'",
                "'2026-01', NULL; row 2; NULL",
                "'2026-01', '2026-01 ', '2026-02'; row 2; '2026-01 '",
                "'2026-01', '2026-Q1'; row 2; '2026-Q1'"
            })
    void aMalformedPeriodInARowIsBadData(String periods, String row, String value) {
        months(periods).assertFails(ErrorCode.BAD_DATA, "data/ledger.parquet", row, "_period", value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'2026-1'", "NULL"})
    void aMalformedPeriodInTheStatisticsOfAnotherRowGroupIsBadData(String period) {
        workspace
                .dataset(
                        "ledger",
                        "period",
                        "SELECT IF(range < 2048, '2026-01', " + period + ") AS _period FROM range(4096)",
                        "ROW_GROUP_SIZE 2048")
                .assertFails(ErrorCode.BAD_DATA, "row 2049");
    }

    @Test
    void aNullDateIsBadData() {
        ledger(", period_column: day", "day", "DATE '2026-01-01', NULL")
                .assertFails(ErrorCode.BAD_DATA, "row 2", "day");
    }
}
