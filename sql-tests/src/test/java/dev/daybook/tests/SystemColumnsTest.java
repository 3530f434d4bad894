package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemColumnsTest {
    private final TestWorkspace workspace;

    SystemColumnsTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", "SELECT range AS id FROM range(3)");
    }

    @Test
    void anInputRowKeepsTheIdInItsFileOrElseGetsAUuid() {
        workspace.dataset("ledger", "snapshot", "FROM (VALUES ('kept'), (NULL)) t(_row_id)");

        List<String> ids = workspace.after("", "_row_id");

        assertThat(ids.get(0)).isEqualTo("kept");
        assertThat(UUID.fromString(ids.get(1))).hasToString(ids.get(1));
    }

    @Test
    void aRowHasOneIdInEveryOutputOfARunAndAnotherInTheNextRun() {
        workspace.project("""
                - {type: aggregate, group_by: [id], aggregations: [{column: lines, expression: COUNT(*)}]}
                - {type: output, destination: out/all.parquet}
                - {type: output, destination: out/some.parquet, selector: id = 2}
                """).run();
        List<String> ids = workspace.rows("out/all.parquet", "_row_id");

        assertThat(ids).hasSize(6).doesNotHaveDuplicates();
        assertThat(workspace.rows("out/some.parquet", "_row_id")).containsExactly(ids.get(2), ids.get(5));

        workspace.run();
        assertThat(workspace.rows("out/all.parquet", "_row_id")).doesNotContainAnyElementsOf(ids);
    }

    @Test
    void idsDifferAcrossCsvFiles() {
        workspace
                .write(
                        "parts.yaml",
                        "dataset: {id: parts, temporal_mode: snapshot, columns: [{name: id, type: integer}]}")
                .write("data/parts/a.csv", "id\n1\n2\n")
                .write("data/parts/b.csv", "id\n1\n2\n");

        assertThat(workspace.after("- {type: append, source: {dataset_id: parts}}", "_row_id"))
                .hasSize(7)
                .doesNotHaveDuplicates();
    }

    @Test
    void theSourceAndTheOperationDescribeThisRunAndNotTheFile() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS id, 'older' AS _source_dataset, 7 AS _operation_seq");

        assertThat(workspace.after("", "_source_dataset, _operation_seq")).containsExactly("ledger|0");
    }

    @Test
    void theOperationIsTheLastThatTouchedTheRow() {
        assertThat(workspace.after("""
                - {type: update, selector: id > 0, assignments: [{column: a, expression: _operation_seq}]}
                - {type: output, destination: out/a.csv}
                - {type: update, selector: id > 1, assignments: [{column: a, expression: _operation_seq}]}
                """, "a, _operation_seq")).containsExactly("NULL|0", "0|1", "1|3");
    }

    @Test
    void aChangedRowIsStampedWithTheRunsStart() {
        LocalDateTime before = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
        workspace.after(
                "- {type: update, selector: id > 0, assignments: [{column: now, expression: CURRENT_TIMESTAMP}]}",
                "now, _updated_at");

        assertThat(workspace.rows(
                        "out/after.parquet",
                        "_updated_at = now AND now BETWEEN '%s' AND '%s'"
                                .formatted(before, LocalDateTime.now(ZoneOffset.UTC))))
                .containsExactly("NULL", "true", "true");
    }

    @Test
    void aRowKeepsItsOwnPeriodOnlyInsideTheRuns() {
        workspace
                .dataset("ledger", "snapshot", "FROM (VALUES ('2026-02'), ('2026-04'), (NULL)) t(_period)")
                .project("""
                - {type: aggregate, aggregations: [{column: lines, expression: COUNT(*)}]}
                - {type: output, destination: out/a.parquet, columns: [_period]}
                """)
                .run("2026-Q1");

        assertThat(workspace.rows("out/a.parquet")).containsExactly("2026-02", "2026-Q1", "2026-Q1", "2026-Q1");
    }

    @Test
    void expressionsCanDescribeTheRunsPeriod() {
        workspace.project("""
                - {type: update, assignments: [{column: a, expression: run.period}, {column: b, expression: run.period_start}, {column: c, expression: run.period_end}]}
                - {type: output, destination: out/a.parquet, columns: [a, b, c]}
                """).run("2024-02");

        assertThat(workspace.rows("out/a.parquet")).startsWith("2024-02|2024-02-01|2024-02-29");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void rowsComeByFilePathThenByOperationOnAnyNumberOfThreads(int threads) {
        workspace
                .write("parts.yaml", "dataset: {id: parts, temporal_mode: snapshot}")
                .parquet(
                        "data/parts/b.parquet", "SELECT range AS id FROM range(150000, 250000)", "ROW_GROUP_SIZE 20000")
                .parquet("data/parts/a/z.parquet", "SELECT range AS id FROM range(150000)", "ROW_GROUP_SIZE 70000")
                .project("close", "parts", """
                - {type: append, source: {dataset_id: ledger}, columns: [{column: id, expression: id + 250000}]}
                - {type: aggregate, aggregations: [{column: id, expression: COUNT(*)}]}
                - {type: output, destination: out/a.parquet, columns: [id]}
                """)
                .run(RunRequest.of("close", null).withThreads(threads));

        assertThat(workspace.rows("out/a.parquet", "COUNT(*), BOOL_AND(id = file_row_number)"))
                .containsExactly("250004|true");
    }
}
