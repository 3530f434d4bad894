package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarsTest {
    private static final String FISCAL = "calendar: {id: fiscal, year_start_month: 4}";
    private static final String RETAIL = """
            calendar:
              id: retail
              periods:
                - {identifier: R26-01, level: month, start_date: 2026-02-01, end_date: 2026-02-28}
                - {identifier: R26-02, level: month, start_date: 2026-03-01, end_date: 2026-04-04}
                - {identifier: R26-03, level: month, start_date: 2026-04-05, end_date: 2026-05-02}
                - {identifier: R26-Q1, level: quarter, start_date: 2026-02-01, end_date: 2026-05-02}
                - {identifier: R26-Q2, level: quarter, start_date: 2026-05-03, end_date: 2026-08-01}
            """;
    private static final String MONTHS = "SELECT i AS n, '2026-0' || i AS _period FROM range(1, 10) t(i)";

    private TestWorkspace workspace;

    @BeforeEach
    void define(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .write("calendars.yaml", FISCAL + "\n---\n" + RETAIL)
                .project("- {type: output, destination: out/all.csv, columns: [n, _period]}");
    }

    private List<String> rowsOf(String period) {
        workspace.run(period);
        return workspace.text("out/all.csv").lines().skip(1).toList();
    }

    private void ledger(String keys) {
        workspace.write("ledger.yaml", "dataset: {id: ledger, temporal_mode: period, " + keys + "}");
    }

    private void rules(String rules) {
        workspace.write("resolver.yaml", "resolver:\n  id: lake\n  is_default: true\n  rules:\n" + rules.indent(4));
    }

    @Test
    void aFiscalQuarterTakesGregorianMonths() {
        workspace.dataset("ledger", "period", MONTHS);

        assertThat(rowsOf("FY2027-Q1")).containsExactly("4,2026-04", "5,2026-05", "6,2026-06");
        assertThat(rowsOf("FY2026-P12")).containsExactly("3,2026-03");
        assertThat(rowsOf("2026-Q3")).containsExactly("7,2026-07", "8,2026-08", "9,2026-09");
    }

    @Test
    void rowsMayCarryFiscalIdentifiers() {
        workspace.dataset("ledger", "period", "SELECT i AS n, 'FY2027-P0' || i AS _period FROM range(1, 5) t(i)");

        assertThat(rowsOf("FY2027-P02")).containsExactly("2,FY2027-P02");
        assertThat(rowsOf("2026-07")).containsExactly("4,FY2027-P04");
        assertThat(workspace.failure("FY2027-Q2")).hasMessageContainingAll("EMPTY_INPUT", "FY2027-P05");
    }

    @Test
    void aYearTakesItsTwelveMonths() {
        ledger("period_column: day");
        workspace.parquet(
                "data/ledger.parquet",
                "SELECT i AS n, (DATE '2026-01-31' + INTERVAL (i) MONTH)::DATE AS day FROM range(24) t(i)");

        assertThat(rowsOf("FY2027")).hasSize(12).startsWith("3,FY2027-P01").endsWith("14,FY2027-P12");
        assertThat(rowsOf("2027")).hasSize(12).startsWith("12,2027-01").endsWith("23,2027-12");
    }

    @Test
    void timestampsFallInListedPeriodsToTheMicrosecond() {
        ledger("period_column: posted");
        workspace.parquet("data/ledger.parquet", """
                FROM (VALUES (1, TIMESTAMP '2026-02-28 23:59:59.999999'), (2, TIMESTAMP '2026-03-01'),
                  (3, TIMESTAMP '2026-04-04 23:59:59.999999'), (4, TIMESTAMP '2026-04-05'), (5, TIMESTAMP '2026-05-03')) t(n, posted)""");

        assertThat(rowsOf("R26-02")).containsExactly("2,R26-02", "3,R26-02");
        assertThat(rowsOf("R26-Q1")).containsExactly("1,R26-01", "2,R26-02", "3,R26-02", "4,R26-03");
        assertThat(workspace.failure("R26-Q2"))
                .hasMessageContainingAll("INVALID_PERIOD", "no months of calendar \"retail\"");
    }

    @Test
    void aRunThatCutsTheRowsPeriodsIsRefused() {
        workspace.dataset("ledger", "period", MONTHS);
        assertThat(workspace.failure("R26-02")).hasMessageContainingAll("BAD_DATA", "'2026-03'", "do not line up");

        ledger("calendar_id: gregorian");
        assertThat(workspace.failure("R26-02")).hasMessageContainingAll("INVALID_PERIOD", "2026-03-01 to 2026-04-04");
        assertThat(rowsOf("R26-01")).containsExactly("2,2026-02");
    }

    @Test
    void pathsAreNamedInTheDatasetsCalendar() {
        rules("- path: 'data/{{period}}.parquet'");
        workspace.parquet("data/2026-04.parquet", "SELECT 1 AS n").parquet("data/R26-02.parquet", "SELECT 2 AS n");

        ledger("calendar_id: gregorian");
        assertThat(rowsOf("FY2027-P01")).containsExactly("1,2026-04");
        ledger("calendar_id: retail");
        assertThat(rowsOf("R26-02")).containsExactly("2,R26-02");
        assertThat(workspace.command("validate").err()).isEmpty();
    }

    @Test
    void monthlyFilesAreNotTakenForALongerPeriod() {
        ledger("period_column: day");
        rules("- path: 'data/{{year}}/{{month}}.parquet'");
        workspace.parquet("data/2026/03.parquet", "SELECT 1 AS n, DATE '2026-03-05' AS day");

        assertThat(workspace.failure("R26-02")).hasMessageContainingAll("INVALID_PERIOD", "calendar_id: retail");
    }

    @Test
    void anUnknownPeriodShowsHowEachCalendarSpellsThem() {
        workspace.dataset("ledger", "period", MONTHS);

        assertThat(workspace.failure("FY27")).hasMessageContainingAll("2026-Q1", "FY2026-P01", "R26-01 to R26-03");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            end_date: 2026-02-28 | end_date: 2026-03-01   | has an overlap: R26-01 ends on 2026-03-01
            end_date: 2026-02-28 | end_date: 2026-02-27   | has a gap: R26-01 ends on 2026-02-27
            end_date: 2026-02-28 | end_date: 2026-02-30   | needs a date for "end_date"
            end_date: 2026-02-28 | end_date: 2026-01-28   | end before it starts
            R26-02               | 2026-03                | in calendar "gregorian"
            R26-02               | R26-01                 | twice
            R26-02               | ../x                   | not allowed
            id: retail           | id: fiscal             | another calendar
            month: 4             | month: 13              | from 1 to 12
            ', year_start_month: 4' | ''                  | needs either
            """)
    void aFaultyCalendarStopsTheRun(String sound, String faulty, String message) {
        workspace
                .dataset("ledger", "period", MONTHS)
                .write("calendars.yaml", (FISCAL + "\n---\n" + RETAIL).replace(sound, faulty));

        assertThat(workspace.failure()).hasMessageContainingAll("INVALID_DEFINITION", message);
    }

    @Test
    void twoFiscalCalendarsNeedTheirOwnPrefixes() {
        workspace.dataset("ledger", "period", MONTHS).write("us.yaml", "calendar: {id: us, year_start_month: 10}");
        assertThat(workspace.failure()).hasMessageContaining("prefix");

        workspace.write("us.yaml", "calendar: {id: us, year_start_month: 10, prefix: US}");
        assertThat(rowsOf("US2026-P04")).containsExactly("1,2026-01");
    }

    @Test
    void oldMonthsInCsvAndNewMonthsInParquetAreOneDataset() {
        ledger("columns: [{name: n, type: integer}]");
        rules("""
                - {when: "dataset_id = 'rates' OR dataset_version > 1", path: elsewhere}
                - {when: "period_start < DATE '2026-03-01'", path: "data/legacy/{{year}}/{{month}}.csv"}
                - path: data/lake.parquet
                """);
        workspace
                .write("data/legacy/2026/01.csv", "n\n101\n")
                .write("data/legacy/2026/02.csv", "n\n102\n")
                .write("data/legacy/2026/03.csv", "n\n103\n")
                .parquet("data/lake.parquet", MONTHS);

        assertThat(rowsOf("2026-Q1")).containsExactlyInAnyOrder("101,2026-01", "102,2026-02", "3,2026-03");
        assertThat(workspace.command("validate").err()).isEmpty();
    }

    @Test
    void aPeriodWithNoRuleListsWhatWasTried() {
        workspace.dataset("ledger", "period", MONTHS);
        rules("- {when: \"period = '2026-02'\", path: data/ledger.parquet}");

        assertThat(workspace.failure()).hasMessageContainingAll("SOURCE_NOT_FOUND", "in 2026-01", "period = '2026-02'");
    }

    @Test
    void aFaultyConditionIsFoundEvenInARuleThatIsNeverReached() {
        workspace.dataset("ledger", "period", MONTHS);
        rules("- path: data/ledger.parquet\n- {when: period_strat IS NULL, path: x}");

        assertThat(workspace.command("validate").err()).contains("did you mean \"period_start\"");
    }

    @Test
    void allPeriodsComeEachFromTheRuleThatWinsIt() {
        ledger("columns: [{name: n, type: integer}]");
        rules("""
         - {when: "period = '2026-01'", path: "data/monthly/{{period}}.csv"}
         - {when: "period_start < DATE '2026-04-01'", path: data/old.parquet}
         - {when: "period <= '2026-05'", path: data/new.parquet}
         """);
        workspace
                .write("data/monthly/2026-01.csv", "n\n201\n")
                .write("data/monthly/2026-02.csv", "n\n202\n")
                .parquet("data/old.parquet", MONTHS.replace("i AS n", "100 + i AS n"))
                .parquet("data/new.parquet", MONTHS)
                .write(
                        "close.yaml",
                        workspace
                                .text("close.yaml")
                                .replace("dataset_id: ledger", "dataset_id: ledger, period: all")
                                .replace("n, _period", "n"));

        assertThat(rowsOf("2026-01")).containsExactlyInAnyOrder("201", "102", "103", "4", "5");
    }
}
