package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherPeriodsTest extends CatalogFixture {
    private static final String WRITE = "- {type: output, destination: out/o.parquet, columns: [_period, amount]}";
    private static final String ROLL_FORWARD = """
            - type: update
              joins: [{alias: prev, dataset_id: %s, period: previous, allow_empty: %s, required: false, on: account = prev.account}]
              assignments:
                - {column: closing, expression: "COALESCE(prev.closing, 0) + amount"}
                - {column: since, expression: "COALESCE(prev.since, run.period)"}
            - {type: output, register_as_dataset: balances, selector: account = 'cash', columns: [account, closing, since]}""";
    private static final List<String> BALANCES =
            List.of("2026-01|cash|10.50|2026-01", "2026-02|cash|30.50|2026-01", "2026-03|cash|60.50|2026-01");

    @ParameterizedTest
    @CsvSource({
        "previous, 2026-03, 2026-03|20.00",
        "previous, 2026-Q2, 2026-Q2|10.50 2026-Q2|1.25 2026-Q2|20.00 2026-Q2|30.00",
        "year_to_date, 2026-02, 2026-02|10.50 2026-02|1.25 2026-02|20.00",
        "all, 2026-Q1, 2026-01|10.50 2026-01|1.25 2026-02|20.00 2026-03|30.00 2026-Q1|40.00"
    })
    void declaredAndRegisteredDatasetsGiveTheSamePeriods(String window, String period, String expected) {
        project("publish", "ledger", REGISTER);
        succeed("run publish --period 2026-01..2026-04");
        workspace
                .parquet(
                        "data/dated.parquet",
                        "SELECT (_period || '-15')::DATE AS day, amount::DECIMAL(9,2) AS amount FROM "
                                + workspace.table("data/ledger.csv"))
                .write("dated.yaml", "dataset: {id: dated, temporal_mode: period, period_column: day}");
        for (String dataset : List.of("ledger", "closed", "dated")) {
            project("close", dataset + ", period: " + window, WRITE);
            workspace.run(period);
            assertThat(String.join(" ", workspace.rows("out/o.parquet")))
                    .as(dataset)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aBalanceRollsForwardFromBeforeItIsFirstRegistered() {
        workspace.project(ROLL_FORWARD.formatted("balances", true));
        succeed("validate");
        succeed("run close --period 2026-01..2026-03 --dry-run");
        succeed("run --all --period 2026-01..2026-03");
        assertThat(shown("balances")).isEqualTo(BALANCES);

        workspace.run("2026-01");
        assertThat(succeed("datasets").out()).containsOnlyOnce("stale").contains("balances 2026-02 is stale");
        succeed("run close --period 2026-01..2026-03 --full-refresh");
        assertThat(shown("balances")).isEqualTo(BALANCES);
        assertThat(succeed("datasets").out()).doesNotContain("stale");
    }

    @Test
    void aMissingPreviousPeriodDoesNotSilentlyRestartABalance() {
        workspace.project(ROLL_FORWARD.formatted("balances", false));
        assertThat(refused(1, "run close --period 2026-01")).contains("EMPTY_INPUT", "\"balances\" for 2025-12");
        succeed("run close --period 2026-01 --allow-empty");
        assertThat(refused(1, "run close --period 2026-03")).contains("EMPTY_INPUT", "It holds 2026-01");
    }

    @Test
    void aPreviousReferenceAcrossProjectsIsNoCycle() {
        workspace.project(ROLL_FORWARD.formatted("approved", true));
        project("approve", "balances", "- {type: output, register_as_dataset: approved, selector: closing > 0}");
        succeed("validate");
        succeed("run --all --period 2026-01..2026-03");
        assertThat(shown("approved")).isEqualTo(BALANCES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ledger                                         | balances, period: previous, allow_empty: true
            balances, period: previous, allow_empty: true  | ledger
            """)
    void lastPeriodsOutputCanBeAppendedOrBeTheInput(String input, String appended) {
        project("close", input, """
                - {type: append, source: {dataset_id: %s}}
                - {type: aggregate, keep_details: false, group_by: [account], aggregations: [{column: amount, expression: SUM(amount)}]}
                - {type: output, register_as_dataset: balances, columns: [account, amount]}""".formatted(appended));
        succeed("run close --period 2026-01..2026-02");
        assertThat(shown("balances"))
                .containsExactly("2026-01|cash|10.50", "2026-01|rent|1.25", "2026-02|cash|30.50", "2026-02|rent|1.25");
    }

    @Test
    void onlyThePreviousPeriodOfTheInputMayBeAppended() {
        workspace
                .project("- {type: append, source: {dataset_id: ledger, period: previous}}\n" + WRITE)
                .run("2026-03");
        assertThat(workspace.rows("out/o.parquet")).containsExactly("2026-03|30.00", "2026-03|20.00");
        assertThat(workspace.failure("2026-01").code()).isEqualTo(ErrorCode.EMPTY_INPUT);
        workspace.project("- {type: append, source: {dataset_id: ledger, period: year_to_date}}\n" + WRITE);
        assertThat(workspace.failure().code()).isEqualTo(ErrorCode.SELF_APPEND);
    }

    @Test
    void aProjectCannotReadItsOwnOutputOfTheSamePeriod() {
        workspace.project("- {type: append, source: {dataset_id: closed, allow_empty: true}}\n" + REGISTER);
        assertThat(workspace.failure()).hasMessageContaining("which it registers itself");
    }

    @Test
    void aPreviousPeriodWithNoFileIsEmptyRatherThanNotFound() {
        workspace
                .write("lake.yaml", "resolver: {id: lake, is_default: true, rules: [{path: 'data/{{period}}.csv'}]}")
                .write("data/2026-01.csv", "account,amount\ncash,5\n");
        String append = "- {type: append, source: {dataset_id: ledger, period: previous, allow_empty: %s}}\n" + WRITE;
        assertThat(workspace.project(append.formatted(false)).failure().code()).isEqualTo(ErrorCode.EMPTY_INPUT);
        assertThat(workspace.project(append.formatted(true)).run().warnings()).isEmpty();
        assertThat(workspace.rows("out/o.parquet")).containsExactly("2026-01|5.00");
    }

    @Test
    void aYearToDateWithAnEmptyMonthFailsAndFollowsTheRunsCalendar() {
        workspace.write("fiscal.yaml", "calendar: {id: fiscal, year_start_month: 3}");
        project("close", "ledger, period: year_to_date", WRITE);
        assertThat(workspace.failure("2026-05")).hasMessageContaining("for 2026-05");
        workspace.run("FY2027-P02");
        assertThat(workspace.rows("out/o.parquet", "amount")).containsExactly("30.00", "40.00");
    }

    @Test
    void aBitemporalDatasetIsReadOnADayOfThePreviousPeriod() {
        workspace.dataset("rates", "bitemporal", """
                SELECT * FROM (VALUES (1, DATE '2026-01-01', DATE '2026-01-20'), (2, DATE '2026-01-20', DATE '2026-02-01'),
                    (3, DATE '2026-02-01', NULL)) t(amount, _period_from, _period_to)""");
        project("close", "rates, period: previous, as_of: period_end", WRITE);
        workspace.run("2026-02");
        assertThat(workspace.rows("out/o.parquet")).containsExactly("2026-02|2");
        project("close", "rates, period: all", WRITE);
        assertThat(workspace.failure()).hasMessageContaining("is read as of one day");
    }
}
