package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateTest {
    private static final String BY_ACCOUNT =
            "- {type: aggregate, group_by: [account], aggregations: [{column: debit, expression: SUM(debit)}]%s}\n";

    private final TestWorkspace workspace;

    AggregateTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset(
                        "ledger",
                        "snapshot",
                        "FROM (VALUES ('b', 1, 5), (NULL, 2, 0), ('a', 4, NULL), ('b', 8, 1), ('B', NULL, 1)) t(account, debit, credit)");
    }

    @Test
    void addsOneRowAGroupAfterTheDetailsSortedByKeyWithNullsLast() {
        assertThat(workspace.after(BY_ACCOUNT.formatted(""), "account, debit, credit, _operation_seq, _source_dataset"))
                .hasSize(9)
                .startsWith("b|1|5|0|ledger")
                .endsWith("B|NULL|NULL|1|ledger", "a|4|NULL|1|ledger", "b|9|NULL|1|ledger", "NULL|2|NULL|1|ledger");
    }

    @Test
    void expressionsCombineAggregatesKeysAndConstants() {
        assertThat(workspace.after("""
                - type: aggregate
                  selector: account = 'b'
                  group_by: [account]
                  aggregations:
                    - {column: net, expression: SUM(debit) - SUM(credit)}
                    - {column: label, expression: "'Total ' || account"}
                    - {column: mean, expression: AVG(debit), type: decimal, precision: 5, scale: 2}
                    - {column: kinds, expression: COUNT(DISTINCT account)}
                """, "net, label, mean, kinds"))
                .hasSize(6)
                .endsWith("NULL|NULL|NULL|NULL", "3|Total b|4.50|1");
    }

    @Test
    void noSelectedRowsMakeNoSummaryEvenWithoutKeys() {
        assertThat(workspace.after(
                        "- {type: aggregate, selector: debit > 99, aggregations: [{column: debit, expression: COUNT(*)}]}",
                        "debit"))
                .hasSize(5);
    }

    @Test
    void withoutDetailsOnlyTheSummarisedRowsAreDeleted() {
        workspace
                .project(BY_ACCOUNT.formatted(", selector: account = 'b', keep_details: false")
                        + "- {type: output, destination: out/a.parquet, include_deleted: true}")
                .run();

        assertThat(workspace.rows("out/a.parquet", "debit, _deleted, _operation_seq"))
                .containsExactly("1|true|1", "2|false|0", "4|false|0", "8|true|1", "NULL|false|0", "9|false|1");
    }

    @Test
    void aSecondAggregateMustSayWhichRowsItMeans() {
        String total = "- {type: aggregate, aggregations: [{column: debit, expression: SUM(debit)}]%s}";

        workspace
                .project(BY_ACCOUNT.formatted("") + total.formatted(""))
                .assertRefused(ErrorCode.INVALID_DEFINITION, "operation 2", "selector");
        assertThat(workspace.after(
                        BY_ACCOUNT.formatted("") + total.formatted(", selector: _operation_seq = 1"), "debit"))
                .endsWith("15");
        assertThat(workspace.after(BY_ACCOUNT.formatted(", keep_details: false") + total.formatted(""), "debit"))
                .endsWith("15");
    }

    @ParameterizedTest
    @CsvSource({
        "debit, SUM(debit) + credit, INVALID_EXPRESSION",
        "debit, SUM(SUM(debit)), INVALID_EXPRESSION",
        "debit, SUM(account), TYPE_MISMATCH",
        "account, MAX(account), INVALID_DEFINITION"
    })
    void aFaultyAggregationIsRefused(String column, String expression, ErrorCode code) {
        workspace
                .project("- {type: aggregate, group_by: [account], aggregations: [{column: %s, expression: %s}]}"
                        .formatted(column, expression))
                .assertRefused(code, "operation 1");
    }

    @Test
    void manyGroupsOnManyThreadsAgreeWithDuckDb() {
        workspace
                .dataset("ledger", "snapshot", """
                SELECT NULLIF(hash(range) % 70000, 0)::BIGINT AS a, 'k' || range % 3 AS b, (range / 100)::DECIMAL(18, 2) AS amount,
                       DATE '2026-01-01' + (range % 31)::INTEGER AS day FROM range(200000)""", "ROW_GROUP_SIZE 30000")
                .project("""
                - type: aggregate
                  keep_details: false
                  group_by: [b, a]
                  aggregations: [{column: amount, expression: SUM(amount)}, {column: day, expression: MAX(day)}]
                - {type: output, destination: out/a.parquet, columns: ["*"]}
                """)
                .run(RunRequest.of("close", null).withThreads(3));

        assertThat(workspace.rows("out/a.parquet"))
                .isEqualTo(DuckDb.rows("SELECT a, b, SUM(amount), MAX(day) FROM "
                        + workspace.table("data/ledger.parquet") + " GROUP BY ALL ORDER BY b, a NULLS LAST"));
    }
}
