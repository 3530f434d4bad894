package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.sql.QueryResult;
import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTableTest {
    private static final String CLOSE = "TABLE(pipeline('close', '2026-01'))";

    private TestWorkspace workspace;
    private Sql sql;

    @BeforeEach
    void declare(@TempDir Path folder) {
        workspace = new TestWorkspace(folder)
                .dataset("ledger", "period", """
                        FROM (VALUES ('2026-01', 'cash', 'EUR', 10.00), ('2026-01', 'rent', 'GBP', 4.00), ('2026-01', 'cash', 'EUR', 0.00),
                                     ('2026-02', 'cash', 'CHF', 7.00)) AS v(_period, account, currency, amount)""")
                .dataset("rates", "snapshot", "FROM (VALUES ('EUR', 1.1), ('GBP', 1.3)) AS v(currency, rate)")
                .project("""
                        - {type: delete, selector: amount = 0}
                        - {type: output, destination: out/early.parquet, columns: [amount]}
                        - type: update
                          joins: [{alias: fx, dataset_id: rates, on: fx.currency = currency}]
                          assignments: [{column: usd, expression: amount * fx.rate}]
                        - {type: aggregate, group_by: [], aggregations: [{column: usd, expression: SUM(usd)}]}
                        - {type: output, destination: out/close.parquet, columns: [account, usd]}
                        """);
        sql = Sql.of(folder);
    }

    @Test
    void itHasTheRowsOfTheLastOutputAndWritesNothing() {
        List<String> before = workspace.files();
        List<String> rows = sql.rows("SELECT * FROM " + CLOSE);

        assertThat(workspace.files()).isEqualTo(before);
        assertThat(sql.rows("SELECT COUNT(*) FROM daybook.runs")).containsExactly("0");
        workspace.run();
        assertThat(rows).hasSize(3).isEqualTo(workspace.rows("out/close.parquet"));
    }

    @Test
    void aNumberPicksAnOutputOrTheActiveRowsAfterAnOperation() {
        assertThat(sql.rows("SELECT * FROM TABLE(pipeline('close', '2026-01', 2))"))
                .containsExactly("10.00", "4.00");
        assertThat(sql.rows("SELECT usd, _operation_seq FROM TABLE(pipeline('close', '2026-01', 3))"))
                .containsExactly("11.000|3", "5.200|3");
        assertThat(sql.rows("SELECT COUNT(*) FROM TABLE(pipeline('close', '2026-01', 0))"))
                .containsExactly("3");
        assertThat(sql.failure("SELECT * FROM TABLE(pipeline('close', '2026-01', 6))"))
                .hasMessageContaining("has no operation 6");
    }

    @Test
    void aMissingRateFailsEvenAQueryThatDoesNotUseIt() {
        DaybookException failure =
                sql.failure("SELECT COUNT(*) FROM TABLE(pipeline('close', '2026-02', 3)) WHERE account = 'rent'");

        assertThat(failure.code()).isEqualTo(ErrorCode.LOOKUP_MISSED);
    }

    @Test
    void aWhereStaysAboveALookupAndOnlyTheColumnsInUseAreRead() {
        assertThat(sql.explain("SELECT usd FROM TABLE(pipeline('close', '2026-01', 3)) WHERE amount > 5"))
                .containsSubsequence("condition: amount > 5", "ColumnarLookup", "columns: currency, amount\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM TABLE(pipeline('close', '2026-02', 3)) AS p JOIN rates r ON p.currency = r.currency",
                "SELECT * FROM rates r WHERE r.currency IN (SELECT currency FROM TABLE(pipeline('close', '2026-02', 3)))",
                "SELECT * FROM TABLE(pipeline('close', '2026-02', 3)) AS p JOIN rates r ON p.currency = r.currency AND r.rate < 0"
            })
    void aJoinDoesNotHideAMissingRate(String query) {
        assertThat(sql.failure(query).code()).isEqualTo(ErrorCode.LOOKUP_MISSED);
    }

    @Test
    void aFailedAssertionFailsTheQueryBeforeItsFirstRow() {
        workspace.project("""
                - {type: assert, condition: amount < 10}
                - {type: output, destination: out/close.parquet}
                """);

        assertThat(sql.failure("SELECT * FROM " + CLOSE + " WHERE amount = 4 LIMIT 1")
                        .code())
                .isEqualTo(ErrorCode.ASSERTION_FAILED);
        try (QueryResult result = sql.prepare("SELECT * FROM " + CLOSE).execute(List.of())) {
            assertThatThrownBy(result::next).hasMessageContaining("ASSERTION_FAILED");
        }
    }

    @Test
    void aPeriodWithNoInputFailsAsARunWould() {
        assertThat(sql.failure("SELECT * FROM TABLE(pipeline('close', '2026-03'))")
                        .code())
                .isEqualTo(ErrorCode.EMPTY_INPUT);
    }

    @Test
    void pipelinesJoinWithThemselvesAndWithEachOther() {
        assertThat(sql.rows("""
                SELECT a.account, a.usd / b.usd, (SELECT COUNT(*) FROM TABLE(pipeline('close', '2026-01', 4)))
                FROM %s AS a JOIN %1$s AS b ON b.account IS NULL
                WHERE a.account = 'rent'""".formatted(CLOSE))).containsExactly("rent|0.320987654320987654|3");
    }
}
