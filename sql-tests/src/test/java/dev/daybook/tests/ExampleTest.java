package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The workspace that {@code init} makes, which is the one in the tutorial. */
class ExampleTest {
    private final TestWorkspace workspace;

    ExampleTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
        workspace.command("init").success();
    }

    private String csv(String dataset) {
        return "read_csv(" + workspace.table("data/" + dataset + ".csv") + ", all_varchar = true)";
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-01", "2026-02"})
    void theVarianceReportAgreesWithSql(String period) {
        workspace.run(period);

        assertThat(workspace
                        .text("out/variance_" + period + ".csv")
                        .lines()
                        .skip(1)
                        .map(line -> line.replace(',', '|')))
                .isNotEmpty()
                .containsExactlyElementsOf(DuckDb.rows(
                        """
                WITH lines AS (
                    SELECT account_code, ROUND(amount::DECIMAL(18, 2) * usd_rate::DECIMAL(12, 6), 2) AS actual, 0.00 AS budget
                    FROM %2$s JOIN %3$s USING (currency)
                    WHERE _period = '%1$s' AND amount::DECIMAL <> 0 AND source_system <> 'TEST'
                      AND _period_from <= '%1$s-01' AND COALESCE(_period_to > '%1$s-01', true)
                    UNION ALL
                    SELECT account_code, 0, amount_usd::DECIMAL(18, 2) FROM %4$s WHERE _period = '%1$s' AND version = 'approved')
                SELECT code, name, SUM(actual), SUM(budget), SUM(actual) - SUM(budget)
                FROM lines JOIN %5$s ON account_code = code WHERE kind IN ('revenue', 'expense') GROUP BY ALL ORDER BY code
                """.formatted(period, csv("ledger"), csv("rates"), csv("budgets"), csv("accounts"))));
    }

    @Test
    void theDetailKeepsEveryLedgerLineAndBalances() {
        workspace.run();

        assertThat(workspace.rows("out/detail_2026-01.parquet", "COUNT(journal_id), SUM(actual_usd)"))
                .isEqualTo(DuckDb.rows("SELECT COUNT(*), '0.00' FROM " + csv("ledger") + " WHERE _period = '2026-01'"));
    }

    @Test
    void itsScenariosPass() {
        assertThat(workspace.command("test").success()).contains("2 passed");
    }

    @Test
    void theTutorialShowsWhatARunPrintsAndWrites() throws IOException {
        String printed =
                workspace.command("run", "close", "--period", "2026-01").success();

        assertThat(Files.readString(Checkout.ROOT.resolve("docs/tutorial.md")))
                .contains(printed, workspace.text("out/variance_2026-01.csv").replace("\r", ""));
    }
}
