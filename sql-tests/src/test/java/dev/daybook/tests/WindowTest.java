package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowTest {
    private static final String LEDGER = """
            SELECT i AS id, CASE WHEN i % 31 > 0 THEN 'A' || hash(i, 1) % 7 END AS account, (hash(i, 2) % 9000)::BIGINT AS journal,
                CASE WHEN i % 13 > 0 THEN DATE '2026-01-01' + (hash(i, 3) % 90)::INT END AS posted,
                CASE WHEN i % 11 > 0 THEN ((hash(i, 4) % 20000)::INT - 10000)::DECIMAL(12, 0) * 0.01 END::DECIMAL(18, 2) AS amount,
                (hash(i, 5) % 64)::DOUBLE / 4 AS weight, 'memo ' || hash(i, 6) % 50000 AS memo, i % 17 = 0 AS _deleted
            FROM range(ROWS) t(i)""";

    /** DuckDB leaves ties to chance, so its form of a call that they matter to has the row's id in place of a tilde. */
    private static final List<String> CALLS = List.of(
            "ROW_NUMBER() OVER (PARTITION BY account ORDER BY posted DESC~)",
            "ROW_NUMBER() OVER (PARTITION BY journal ORDER BY memo, amount NULLS FIRST~)",
            "RANK() OVER (PARTITION BY account ORDER BY posted DESC)",
            "DENSE_RANK() OVER (PARTITION BY account ORDER BY posted DESC)",
            "PERCENT_RANK() OVER (PARTITION BY journal ORDER BY weight)",
            "CUME_DIST() OVER (ORDER BY amount)",
            "NTILE(7) OVER (PARTITION BY journal ORDER BY weight~)",
            "LAG(memo) OVER (PARTITION BY account ORDER BY posted~)",
            "LEAD(amount, 2, 0) OVER (PARTITION BY journal ORDER BY posted~)",
            "LAG(id, 1, journal) OVER (PARTITION BY journal ORDER BY posted~)",
            "LAG(amount IGNORE NULLS) OVER (PARTITION BY account ORDER BY posted~)",
            "FIRST_VALUE(memo) OVER (PARTITION BY journal ORDER BY posted~)",
            "LAST_VALUE(amount IGNORE NULLS) OVER (PARTITION BY journal ORDER BY posted~ ROWS UNBOUNDED PRECEDING)",
            "NTH_VALUE(id, 2) OVER (PARTITION BY journal ORDER BY posted~ ROWS BETWEEN 1 PRECEDING AND 3 FOLLOWING)",
            "SUM(amount) OVER (PARTITION BY account ORDER BY posted)",
            "SUM(amount) OVER (PARTITION BY journal ORDER BY posted~ ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING)",
            "SUM(amount * 1000000000000000) OVER (PARTITION BY account ORDER BY id)",
            "SUM(weight) OVER (PARTITION BY account ORDER BY id ROWS BETWEEN 5 PRECEDING AND 2 FOLLOWING)",
            "SUM(amount) OVER (PARTITION BY journal ORDER BY posted RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND CURRENT ROW)",
            "COUNT(amount) OVER (PARTITION BY journal ORDER BY amount DESC RANGE BETWEEN 20 PRECEDING AND 5.5 FOLLOWING)",
            "COUNT(*) FILTER (WHERE amount > 0) OVER (PARTITION BY account ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)",
            "MIN(memo) OVER (PARTITION BY account ORDER BY id ROWS BETWEEN 4 PRECEDING AND 4 FOLLOWING)",
            "MAX(amount) OVER (PARTITION BY journal ORDER BY posted)",
            "SUM(amount) OVER (PARTITION BY account)",
            "COUNT(DISTINCT journal) OVER (PARTITION BY account, posted)",
            "MAX(memo) OVER ()");

    private static final String OUTPUT = "- {type: output, destination: out/a.parquet, columns: [%s]}\n";

    private final TestWorkspace workspace;

    WindowTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    @Test
    void everyFunctionAndFrameAgreesWithDuckDb() {
        ledger(20_000);
        assertAgreement("", CALLS);
    }

    @Test
    void resultsFindTheirRowsWhenTheInputIsReadTwice() {
        ledger(200_000);
        assertAgreement("", List.of(CALLS.get(0), CALLS.get(15), CALLS.get(23)));
        assertThat(workspace.command("explain", "close").out()).contains("Rereading", "ROW_NUMBER()", "Join");
    }

    @Test
    void resultsFindTheirRowsWhenAnEarlierOutputSharesTheInput() {
        ledger(200_000);
        assertAgreement(
                "- {type: output, destination: out/first.parquet, columns: [id]}\n",
                List.of(CALLS.get(1), CALLS.get(23)));
    }

    @Test
    void windowsOnWindowsOverAppendsAndLookupsGiveTheSameWithAndWithoutRules() {
        ledger(150_000);
        workspace
                .dataset(
                        "more",
                        "snapshot",
                        "SELECT i + 500000 AS id, 'A' || i % 3 AS account, 1.5 AS amount FROM range(70000) t(i)")
                .dataset("rates", "snapshot", "SELECT 'A' || i AS account, i AS rate FROM range(5) t(i)")
                .project("""
        - {type: append, source: {dataset_id: more}}
        - type: update
          joins: [{alias: r, dataset_id: rates, on: r.account = account, required: false}]
          assignments: [{column: a, expression: SUM(amount * r.rate) OVER (PARTITION BY account ORDER BY id)}]
        - {type: delete, selector: a > AVG(a) OVER (PARTITION BY posted)}
        - {type: update, assignments: [{column: b, expression: LAG(a) OVER (PARTITION BY journal ORDER BY amount)}]}
        - {type: update, assignments: [{column: c, expression: RANK() OVER (ORDER BY b)}]}
        """ + OUTPUT.formatted("id, memo, a, b, c"));
        RunRequest request = RunRequest.of(TestWorkspace.PROJECT, TestWorkspace.PERIOD);
        String digest = "COUNT(*) > 50000, SUM(hash(id, memo, a, b, c))";
        workspace.run(request.withOptimized(false).withThreads(1));
        List<String> expected = workspace.rows("out/a.parquet", digest);
        workspace.run(request.withThreads(4));
        assertThat(workspace.rows("out/a.parquet", digest))
                .isEqualTo(expected)
                .singleElement()
                .asString()
                .startsWith("true|");
    }

    @Test
    void aWindowSeesActiveRowsThatAreNotSelectedButNoDeletedOnes() {
        small("""
                - {type: delete, selector: amount = 0}
                - type: update
                  selector: id = 1
                  assignments:
                    - {column: total, expression: ROUND(SUM(60 / amount) OVER ()), type: integer}
                    - {column: mean, expression: AVG(amount) OVER (), type: decimal, precision: 9, scale: 2}
                """ + OUTPUT.formatted("id, total, mean"));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("1|11|20.00", "2|NULL|NULL", "4|NULL|NULL");
    }

    @Test
    void aDeleteKeepsTheLatestRowOfEachKey() {
        small("- {type: delete, selector: 'ROW_NUMBER() OVER (PARTITION BY account ORDER BY id DESC) > 1'}\n"
                + OUTPUT.formatted("id"));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("2", "4");
    }

    @Test
    void aLaterFilterDoesNotChangeWhatTheWindowSaw() {
        small("""
                - {type: update, assignments: [{column: running, expression: SUM(amount) OVER (ORDER BY id)}]}
                - {type: delete, selector: id < 4}
                """ + OUTPUT.formatted("running"));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("60");
    }

    @Test
    void aWindowPicksTheRowsToLookUpAndAnotherReadsTheJoin() {
        small("""
                - type: update
                  selector: ROW_NUMBER() OVER (ORDER BY id) <= 2
                  joins: [{alias: r, dataset_id: rates, on: "r.account = account AND r.rate = 2"}]
                  assignments: [{column: a, expression: r.rate * SUM(amount) OVER ()}]
                - type: update
                  joins: [{alias: r, dataset_id: rates, on: r.account = account}]
                  assignments: [{column: b, expression: "SUM(amount * r.rate) OVER () + RANK() OVER (ORDER BY id)"}]
                """ + OUTPUT.formatted("a, b"));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("120|151", "120|152", "NULL|153", "NULL|154");
    }

    @Test
    void aWindowMayNotReadAJoinThatSomeRowsSkip() {
        small("""
                - type: update
                  selector: id = 1
                  joins: [{alias: r, dataset_id: rates, on: r.account = account}]
                  assignments: [{column: total, expression: SUM(amount * r.rate) OVER ()}]
                """ + OUTPUT.formatted("total"));
        assertThat(workspace.failure()).hasMessageContainingAll("INVALID_EXPRESSION", "reads a join");
    }

    @Test
    void copiesAllocationsAndAssertionsTakeWindows() {
        small("""
                - {type: assert, condition: SUM(amount) OVER (ORDER BY id) >= 10}
                - type: copy
                  selector: amount = MAX(amount) OVER ()
                  assignments: [{column: amount, expression: -SUM(amount) OVER ()}]
                - type: allocate
                  selector: ROW_NUMBER() OVER () = 1
                  to: {alias: r, dataset_id: rates, on: r.rate > 0}
                  weight: r.rate
                  amounts: [amount]
                  assignments: [{column: id, expression: COUNT(*) OVER () * 10 + r.rate}]
                """ + OUTPUT.formatted("id, amount"));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("2|20", "3|0", "4|30", "4|-60", "52|4", "53|6");
    }

    @Test
    void aRunningTotalThatDoesNotFitIsAnOverflow() {
        workspace
                .dataset("ledger", "snapshot", "SELECT i AS id, 9e37::DECIMAL(38, 0) AS amount FROM range(2) t(i)")
                .project("- {type: delete, selector: 1 / (id + 1) = 7}\n"
                        + "- {type: update, assignments: [{column: total, expression: SUM(amount) OVER (ORDER BY id)}]}\n"
                        + OUTPUT.formatted("id, total"));
        assertThat(workspace.failure().code()).isEqualTo(ErrorCode.OVERFLOW);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ROW_NUMBER() | without OVER",
                "SUM(SUM(amount) OVER ()) OVER () | where there can be none",
                "UPPER(account) OVER () | not an aggregate",
                "SUM(amount) OVER w | named window",
                "SUM(amout) OVER (ORDER BY id) | amount",
                "LAG(amount, id) OVER (ORDER BY id) | constant whole number",
                "NTILE(0) OVER (ORDER BY id) | at least 1",
                "COUNT(DISTINCT amount) OVER (ORDER BY id) | moving frame",
                "SUM(amount) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) | ends before it starts",
                "SUM(amount) OVER (ORDER BY id, amount RANGE 1 PRECEDING) | exactly one ORDER BY",
                "SUM(amount) OVER (ORDER BY account RANGE 1 PRECEDING) | cannot measure",
                "SUM(amount) OVER (ORDER BY id GROUPS 1 PRECEDING) | GROUPS",
                "SUM(amount) OVER (ORDER BY id ROWS 1 PRECEDING EXCLUDE CURRENT ROW) | EXCLUDE"
            })
    void aFaultyWindowIsRefusedWithItsCause(String expression, String cause) {
        small("- {type: update, assignments: [{column: w, expression: \"" + expression + "\"}]}\n"
                + OUTPUT.formatted("w"));
        DaybookException failure = workspace.failure();
        assertThat(failure.code().isValidation()).isTrue();
        assertThat(failure.faults().get(0).message() + failure.faults().get(0).hint())
                .contains(cause);
    }

    @Test
    void anEmptyFrameHasNoAverageAndADeletedRowNoResult() {
        small("""
        - {type: update, assignments: [{column: mean, type: integer, expression: "ROUND(AVG(amount) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING))"}]}
        - {type: delete, selector: id = 2}
        - {type: output, destination: out/a.parquet, columns: [id, mean], include_deleted: true, selector: "ROW_NUMBER() OVER () <= 2"}
        """);
        workspace.run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("1|NULL", "3|15");
    }

    private void small(String operations) {
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "FROM (VALUES (1, 'a', 10), (2, 'a', 20), (3, 'b', 0), (4, 'b', 30)) t(id, account, amount)")
                .dataset("rates", "snapshot", "FROM (VALUES ('a', 2), ('b', 3)) t(account, rate)")
                .project(operations);
    }

    private void ledger(int rows) {
        workspace.dataset("ledger", "snapshot", LEDGER.replace("ROWS", String.valueOf(rows)), "ROW_GROUP_SIZE 30000");
    }

    private void assertAgreement(String before, List<String> calls) {
        StringBuilder operations = new StringBuilder(before + "- type: update\n  assignments:\n");
        StringJoiner columns = new StringJoiner(", ", "id, memo, ", "");
        for (int i = 0; i < calls.size(); i++) {
            String call = calls.get(i).replace("~", "").replace(" IGNORE NULLS)", ") IGNORE NULLS");
            operations.append("    - {column: w%d, expression: \"%s\"}\n".formatted(i, call));
            columns.add("w" + i);
        }
        workspace.project(operations + OUTPUT.formatted(columns)).run();
        assertThat(DuckDb.rows("SELECT COUNT(*) FROM (SELECT id, LAG(id) OVER () AS before FROM %s) WHERE id <= before"
                        .formatted(workspace.table("out/a.parquet"))))
                .containsExactly("0");
        for (int i = 0; i < calls.size(); i++) {
            assertThat(DuckDb.rows("""
                            SELECT id, w%d, expected FROM %s FULL JOIN (SELECT id, memo, %s AS expected FROM %s WHERE NOT _deleted) USING (id, memo)
                            WHERE w%1$d IS DISTINCT FROM expected LIMIT 5""".formatted(
                                    i,
                                    workspace.table("out/a.parquet"),
                                    calls.get(i).replace("~", ", id").replace("amount * ", "amount::DECIMAL(38, 2) * "),
                                    workspace.table("data/ledger.parquet"))))
                    .as(calls.get(i))
                    .isEmpty();
        }
    }
}
