package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Suppliers;
import dev.daybook.RunRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns that reach an output untouched are copied without being decoded. */
class ChunkCopyTest {
    private static final String LEDGER = """
            SELECT i AS id, md5(i::VARCHAR) note, IF(i % 9 = 0, NULL, 'c' || i % 7) code, (i % 1000 - 500)::DECIMAL(18,2) amount,
                   (i * 3)::DECIMAL(30,2) huge, DATE '2026-01-01' + (i % 28)::INT AS day, i / 7 ratio, i % 2 = 0 flag, (i % 5)::INT AS small,
                   NULL::VARCHAR AS blank, IF(i < 50000, '2026-01', '2026-02') _period
            FROM range(70000) t(i)""";
    private static final String OPERATIONS = """
            - {type: delete, selector: amount = 0}
            - type: update
              joins: [{alias: c, dataset_id: codes, on: code = c.code, required: false}]
              assignments: [{column: label, expression: c.label}]
            - {type: output, destination: out/all.parquet, include_deleted: true, columns: ["*", _deleted, _period], options: {copy_chunks: %1$s}}
            - {type: append, source: {dataset_id: codes}}
            - {type: output, destination: out/more.parquet, include_deleted: true, columns: [note, code, id], options: {copy_chunks: %1$s}}
            - {type: output, destination: out/live.csv, columns: [id, day]}
            """;

    private final TestWorkspace workspace;

    ChunkCopyTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("codes", "snapshot", "SELECT 'c' || i code, 'label ' || i AS label FROM range(5) t(i)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION snappy", "COMPRESSION zstd", "PARQUET_VERSION v2"})
    void outputsHoldTheSameRowsAndTrueStatisticsWithAndWithoutIt(String option) {
        workspace.dataset("ledger", "period", LEDGER, "ROW_GROUP_SIZE 20480", option);
        assertThat(contents(true)).isEqualTo(contents(false));
    }

    private List<Object> contents(boolean copying) {
        workspace
                .project(OPERATIONS.formatted(copying))
                .run(RunRequest.of("close", "2026-01").withThreads(2));
        String all = workspace.table("out/all.parquet");
        assertThat(DuckDb.rows(
                        "SELECT MIN(stats_min_value::BIGINT), MAX(stats_max_value::BIGINT) FROM parquet_metadata(" + all
                                + ") WHERE path_in_schema = 'id'"))
                .containsExactly("0|49999");
        assertThat(DuckDb.rows("SELECT SUM(stats_null_count) FROM parquet_metadata(" + all
                        + ") WHERE path_in_schema = 'code'"))
                .containsExactly("5556");
        String digest = "SELECT COUNT(*), SUM(hash(t)) FROM read_parquet(%s, file_row_number = true) t";
        return List.of(
                DuckDb.rows(digest.formatted(all)),
                DuckDb.rows(digest.formatted(workspace.table("out/more.parquet"))),
                workspace.text("out/live.csv").hashCode());
    }

    @Test
    void aWholeRowGroupKeepsItsBytesAndOneThatIsCutDoesNot() {
        workspace
                .dataset("ledger", "period", LEDGER, "ROW_GROUP_SIZE 20480")
                .project(OPERATIONS.formatted(true))
                .run();
        String sizes =
                "SELECT row_group_num_rows, total_compressed_size FROM parquet_metadata(%s) WHERE path_in_schema = 'note' ORDER BY row_group_id";
        List<String> written = DuckDb.rows(sizes.formatted(workspace.table("out/all.parquet")));
        assertThat(written)
                .hasSize(3)
                .startsWith(DuckDb.rows(sizes.formatted(workspace.table("data/ledger.parquet")))
                        .subList(0, 2)
                        .toArray(String[]::new));
        assertThat(written.get(2)).startsWith("9040|");
    }

    @Test
    void aColumnThatMustNotBeNullIsStillChecked() {
        workspace
                .dataset("ledger", "period", LEDGER)
                .write(
                        "ledger.yaml",
                        "dataset: {id: ledger, temporal_mode: snapshot, columns: [{name: code, type: string, nullable: false}]}")
                .project("- {type: output, destination: out/a.parquet, columns: [code]}");
        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", "row 1,");
    }

    @Test
    void oneLargeRowGroupIsSharedOutAndKeepsItsOrder() {
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT i, md5(i::VARCHAR) note, 'J' || (1000000 + i) code FROM range(300000) t(i)",
                        "ROW_GROUP_SIZE 400000")
                .project("""
                        - {type: output, destination: out/a.parquet}
                        """)
                .run(RunRequest.of("close", null).withThreads(3));
        assertThat(DuckDb.rows(
                        "SELECT COUNT(DISTINCT _row_id), bool_and(i = file_row_number AND note = md5(i::VARCHAR)) FROM read_parquet(%s, file_row_number = true)"
                                .formatted(workspace.table("out/a.parquet"))))
                .containsExactly("300000|true");
        workspace
                .project(
                        "- {type: output, destination: out/a.parquet, selector: i % 997 = 0 OR i BETWEEN 5000 AND 9000}")
                .run();
        assertThat(workspace.rows(
                        "out/a.parquet", "COUNT(*), bool_and(note = md5(i::VARCHAR) AND code = 'J' || (1000000 + i))"))
                .containsExactly("4298|true");
    }

    @Test
    void aSourceThatIsReplacedDuringTheRunIsNotMixedWithItsSuccessor() {
        workspace.dataset("ledger", "period", LEDGER, "ROW_GROUP_SIZE 20480").project(OPERATIONS.formatted(true));
        Supplier<TestWorkspace> replaceOnce =
                Suppliers.memoize(() -> workspace.parquet("data/ledger.parquet", LEDGER + " ORDER BY note"));
        assertThatThrownBy(() -> workspace.run(RunRequest.of("close", "2026-01")
                        .withProgress(
                                (done, total) -> assertThat(replaceOnce.get()).isNotNull())))
                .hasMessageContainingAll("READ_FAILED", "data/ledger.parquet", "changed");
        assertThat(workspace.path("out")).doesNotExist();
    }
}
