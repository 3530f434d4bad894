package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssertTest {
    private final TestWorkspace workspace;

    AssertTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", """
                SELECT i AS line, 'J' || i // 2 AS journal, IF(i = 5, NULL, IF(i % 2 = 0, 10, -10))::DECIMAL(18,2) AS amount FROM range(30) t(i)""");
    }

    private TestWorkspace.CommandResult run(String assertion) {
        return workspace.project("""
                        - {type: output, destination: out/before.csv}
                        - {type: assert, %s}
                        - {type: output, destination: out/after.csv}
                        """.formatted(assertion)).command("run", "close");
    }

    @Test
    void aFailureShowsTheCountAndTenRowsAndPublishesNothingAfterIt() {
        TestWorkspace.CommandResult result = run("condition: amount > 0");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .contains("error[ASSERTION_FAILED]: close.yaml:6: operation 2 (assert) does not hold for 15 rows")
                .containsSubsequence(
                        "line = 1, journal = 'J0', amount = -10.00",
                        "line = 5, journal = 'J2', amount = NULL",
                        "line = 19,")
                .doesNotContain("line = 21,");
        assertThat(workspace.files())
                .filteredOn(name -> name.startsWith("out/"))
                .containsExactly("out/before.csv");
    }

    @Test
    void aConditionOnAggregatesIsCheckedForEachGroup() {
        assertThat(run("condition: SUM(amount) = 0, group_by: [journal]").err())
                .contains("does not hold for 1 group\n", "journal = 'J2', SUM(amount) = 10.00");
    }

    @Test
    void aWarningLetsTheRunGoOn() {
        TestWorkspace.CommandResult result = run("condition: SUM(amount) = 0, severity: warn");
        assertThat(result.status()).isZero();
        assertThat(result.err()).contains("warning: close.yaml:6", "SUM(amount) = 10.00");
        assertThat(workspace.path("out/after.csv")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            condition: ABS(amount) = 10, selector: line <> 5            | 0
            condition: SUM(amount) = 0, selector: line > 99             | 0
            condition: COUNT(*) > 0, selector: line > 99                | 1
            condition: SUM(amount) = 0, selector: line = 5              | 1
            condition: amount = 0, group_by: [journal]                  | 2
            condition: SUM(amount)                                      | 2
            condition: SUM(amount) = line                               | 2
            """)
    void onlySelectedRowsCountAndNullDoesNotHold(String assertion, int status) {
        assertThat(run(assertion).status()).isEqualTo(status);
    }

    @Test
    void aMisspeltColumnInsideAnAggregateIsTheOnlyFault() {
        assertThat(run("condition: SUM(amout) = 0").err())
                .containsOnlyOnce("error[")
                .contains("COLUMN_NOT_FOUND");
    }

    @Test
    void deletedRowsAreNotCheckedAndALastAssertionStillRuns() {
        workspace.project("""
                - {type: delete, selector: line > 1}
                - {type: assert, condition: amount > 0}
                """);
        assertThat(workspace.failure()).hasMessageContaining("does not hold for 1 row\n");
        workspace.project("- {type: assert, condition: amount > 0, severity: warn}");
        assertThat(workspace.command("explain", "close", "--analyze").out()).containsPattern("1 +15 .* assert");
    }
}
