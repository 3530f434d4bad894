package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeleteTest {
    private static final String AUDIT = """
            - type: output
              destination: out/audit.parquet
              include_deleted: true
            """;

    private final TestWorkspace workspace;

    DeleteTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", """
                FROM (VALUES (1, 10, false, NULL), (2, 0, NULL, TIMESTAMP '2020-01-01'), (3, NULL, false, TIMESTAMP '2020-01-01'),
                             (4, 0, true, TIMESTAMP '2020-01-01'), (5, 50, false, NULL)) t(id, amount, _deleted, _updated_at)""");
    }

    @Test
    void marksOnlyTheMatchingRows() {
        workspace.project("- {type: delete, selector: amount = 0}\n" + AUDIT).run();

        assertThat(workspace.rows("out/audit.parquet", "id, amount, _deleted, _operation_seq"))
                .containsExactly("1|10|false|0", "2|0|true|1", "3|NULL|false|0", "4|0|true|0", "5|50|false|0");
    }

    @Test
    void stampsTheTimeOnNewlyDeletedRowsAlone() {
        workspace.project("- {type: delete, selector: amount = 0}\n" + AUDIT).run();

        assertThat(workspace.rows("out/audit.parquet", "id, _updated_at > TIMESTAMP '2020-01-01'"))
                .containsExactly("1|NULL", "2|true", "3|false", "4|false", "5|NULL");
    }

    @Test
    void keepsRowsWhoseSelectorIsNull() {
        assertThat(workspace.after("- {type: delete, selector: amount = 10}", "id"))
                .containsExactly("2", "3", "5");
        assertThat(workspace.after("- {type: delete, selector: NOT amount = 10}", "id"))
                .containsExactly("1", "3");
    }

    @Test
    void withoutASelectorDeletesEveryActiveRowAndLeavesDeletedOnesAsTheyWere() {
        workspace
                .project("- {type: delete, selector: id = 1}\n- {type: delete}\n" + AUDIT)
                .run();

        assertThat(workspace.rows("out/audit.parquet", "id, _deleted, _operation_seq"))
                .containsExactly("1|true|1", "2|true|2", "3|true|2", "4|true|0", "5|true|2");
    }

    @Test
    void aLaterUpdateNeitherChangesNorEvaluatesDeletedRows() {
        workspace.project("""
                - {type: delete, selector: amount = 0}
                - {type: update, assignments: [{column: amount, expression: ROUND(100 / amount)}]}
                """ + AUDIT).run();

        assertThat(workspace.rows("out/audit.parquet", "id, amount, _operation_seq"))
                .containsExactly("1|10|2", "2|0|1", "3|NULL|2", "4|0|0", "5|2|2");
    }

    @Test
    void aLaterSelectorIsNotEvaluatedOnDeletedRows() {
        workspace.project("""
                - {type: delete, selector: amount = 0}
                - {type: delete, selector: 100 / amount > 5}
                """ + AUDIT).run();

        assertThat(workspace.rows("out/audit.parquet", "_operation_seq")).containsExactly("2", "1", "0", "0", "0");
    }

    @Test
    void aLaterAggregateLeavesDeletedRowsOut() {
        assertThat(workspace.after("""
                - {type: delete, selector: id = 5}
                - type: aggregate
                  keep_details: false
                  aggregations: [{column: amount, expression: SUM(amount)}, {column: lines, expression: COUNT(*)}]
                """, "amount, lines")).containsExactly("10|3");
    }

    @Test
    void aLaterLookupDoesNotMissOnDeletedRows() {
        workspace.dataset("names", "snapshot", "SELECT 1 AS id, 'one' AS name");

        assertThat(workspace.after("""
                - {type: delete, selector: id > 1}
                - type: update
                  joins: [{alias: n, dataset_id: names, on: id = n.id}]
                  assignments: [{column: name, expression: n.name}]
                """, "id, name")).containsExactly("1|one");
    }

    @Test
    void aSelectorThatMatchesNothingChangesNothing() {
        assertThat(workspace.after("- {type: delete, selector: amount < 0}", "id, _operation_seq"))
                .containsExactly("1|0", "2|0", "3|0", "5|0");
    }

    @Test
    void aSelectorThatMatchesEverythingLeavesLaterOperationsNoRows() {
        assertThat(workspace.after("""
                - {type: delete, selector: id > 0}
                - {type: aggregate, aggregations: [{column: amount, expression: COUNT(*)}]}
                """, "id, amount")).isEmpty();
        assertThat(workspace.columns("out/after.parquet")).containsExactly("id", "amount");
    }

    @Test
    void doesNotReachRowsThatAreAddedLater() {
        workspace.dataset("late", "snapshot", "SELECT 6 AS id");

        assertThat(workspace.after("- {type: delete}\n- {type: append, source: {dataset_id: late}}", "id"))
                .containsExactly("6");
    }

    @ParameterizedTest
    @CsvSource({"amout = 0, COLUMN_NOT_FOUND", "amount = = 0, INVALID_EXPRESSION", "amount + 1, TYPE_MISMATCH"})
    void aFaultySelectorIsRefusedBeforeAnythingIsWritten(String selector, ErrorCode code) {
        workspace
                .project(AUDIT + "- {type: delete, selector: " + selector + "}")
                .assertRefused(code, "operation 2", selector);
    }

    @Test
    void twentyRunsDeleteTheSameRows() {
        workspace
                .dataset("ledger", "snapshot", "SELECT range AS id FROM range(5000)", "ROW_GROUP_SIZE 2048")
                .project("""
                - {type: delete, selector: "MOD(id, 7) = 3"}
                - {type: output, destination: out/a.csv, columns: [id]}
                """);
        String expected = IntStream.range(0, 5000)
                .filter(id -> id % 7 != 3)
                .mapToObj(id -> id + "\n")
                .collect(Collectors.joining("", "id\n", ""));

        for (int run = 0; run < 20; run++) {
            workspace.run(RunRequest.of("close", null).withThreads(1 + run % 4));
            assertThat(workspace.text("out/a.csv")).isEqualToNormalizingNewlines(expected);
        }
    }
}
