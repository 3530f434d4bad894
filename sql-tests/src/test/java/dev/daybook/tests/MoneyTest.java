package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoneyTest {
    private final TestWorkspace workspace;

    MoneyTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "%s / %s; 2400000; 0.95; 2526315.789473684210526316",
                "%s / %s; 7; 2; 3.500000000000000000",
                "CAST(%s * %s AS DECIMAL(5, 2)); 1.005; 1; 1.01",
                "CAST(%s * %s AS DECIMAL(5, 2)); 1.005; -1; -1.01",
                "ROUND(%s + %s); -2; -0.5; -3",
                "%s + %s; 0.1; 0.20; 0.30",
                "%s * %s; 999999999999.99; 999999999999.99; 999999999999980000000000.0001",
                "%s / NULLIF(%s, 0); 1; 0; NULL"
            })
    void literalsAndColumnsGiveTheSameExactResult(String shape, String left, String right, String expected) {
        workspace.dataset("ledger", "snapshot", "SELECT " + left + " AS a, " + right + " AS b");

        assertThat(workspace.after(
                        """
                - type: update
                  assignments:
                    - {column: folded, expression: "%s"}
                    - {column: computed, expression: "%s"}
                """.formatted(shape.formatted(left, right), shape.formatted("a", "b")), "folded, computed"))
                .containsExactly(expected + "|" + expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"('9' || repeat('0', 37))::DECIMAL(38, 0)", "9223372036854775807"})
    void aSumThatDoesNotFitIsAnOverflowAndNothingIsPublished(String amount) {
        workspace
                .dataset("ledger", "snapshot", "SELECT " + amount + " AS amount FROM range(2)")
                .project("""
                - {type: aggregate, aggregations: [{column: amount, expression: SUM(amount)}]}
                - {type: output, destination: out/a.parquet}
                """)
                .assertFails(ErrorCode.OVERFLOW, "operation 1");

        assertThat(workspace.path("out")).doesNotExist();
    }

    @Test
    void aFailingConstantMattersOnlyOnARowThatReachesIt() {
        String update = "- {type: update, selector: id = %d, assignments: [{column: ratio, expression: 1 / 0}]}\n";
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS id");

        assertThat(workspace.after(update.formatted(2), "ratio")).containsExactly("NULL");
        workspace
                .project(update.formatted(1) + "- {type: output, destination: out/a.csv}")
                .assertFails(ErrorCode.DIVISION_BY_ZERO, "1 / 0");
    }

    @Test
    void aBadCastFailsUnlessItIsATry() {
        String update = "- {type: update, assignments: [{column: number, expression: %s(code AS INTEGER)}]}\n";
        workspace.dataset("ledger", "snapshot", "FROM (VALUES ('12'), ('n/a')) t(code)");

        assertThat(workspace.after(update.formatted("TRY_CAST"), "number")).containsExactly("12", "NULL");
        workspace
                .project(update.formatted("CAST") + "- {type: output, destination: out/a.csv}")
                .assertFails(ErrorCode.BAD_DATA, "n/a");
    }

    @Test
    void textIsNotComparedWithANumber() {
        workspace
                .dataset("ledger", "snapshot", "SELECT '0012' AS account")
                .project("- {type: delete, selector: account = 12}")
                .assertRefused(ErrorCode.TYPE_MISMATCH, "quotes");
    }

    @Test
    void runningJanuaryAgainShrinksItAndLeavesFebruaryAlone() {
        String ledger = "SELECT range AS id, '2026-0' || (1 + range % 2) AS _period FROM range(6)";
        workspace
                .dataset("ledger", "period", ledger)
                .project("- {type: output, destination: \"out/{{period}}.parquet\"}");
        workspace.run("2026-01");
        workspace.run("2026-02");
        List<String> february = workspace.rows("out/2026-02.parquet");

        workspace.dataset("ledger", "period", ledger + " WHERE id > 1").run("2026-01");

        assertThat(workspace.rows("out/2026-01.parquet", "id")).containsExactly("2", "4");
        assertThat(workspace.rows("out/2026-02.parquet")).hasSize(3).isEqualTo(february);
    }
}
