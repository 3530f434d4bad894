package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest {
    private final TestWorkspace workspace;

    CopyTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "period", """
                        SELECT id, entity, amount::DECIMAL(18,2) amount, '2026-01' _period
                        FROM (VALUES (1, 'US', 10.00), (2, 'DE', -2.50), (3, 'US', 0), (4, 'UK', 7)) t(id, entity, amount)""")
                .dataset(
                        "partners",
                        "snapshot",
                        "FROM (VALUES ('US', 'DE', true), ('DE', 'US', false)) t(entity, partner, mirrored)");
    }

    @Test
    void copiesFollowAllOriginalsWhichStayAsTheyWere() {
        workspace.project("""
                        - {type: delete, selector: amount = 0}
                        - {type: copy, selector: entity = 'US' OR id = 2, assignments: [{column: amount, expression: -amount}, {column: kind, expression: "'reversal'"}]}
                        - {type: output, destination: out/a.parquet}
                        """).run();
        assertThat(workspace.rows(
                        "out/a.parquet",
                        "id, amount, kind, _operation_seq, _source_dataset, _period, _updated_at IS NULL"))
                .containsExactly(
                        "1|10.00|NULL|0|ledger|2026-01|true",
                        "2|-2.50|NULL|0|ledger|2026-01|true",
                        "4|7.00|NULL|0|ledger|2026-01|true",
                        "1|-10.00|reversal|2|ledger|2026-01|false",
                        "2|2.50|reversal|2|ledger|2026-01|false");
        assertThat(workspace.rows("out/a.parquet", "COUNT(DISTINCT _row_id)")).containsExactly("5");
    }

    @Test
    void aSelectorMayUseTheLookupWhoseRowsItsOtherTermsPick() {
        workspace.project("""
                        - type: copy
                          selector: entity <> 'UK' AND p.mirrored AND amount <> 0
                          joins: [{alias: p, dataset_id: partners, on: entity = p.entity}]
                          assignments: [{column: entity, expression: p.partner}]
                        - {type: output, destination: out/a.parquet, selector: _operation_seq = 1, columns: [id, entity]}
                        """).run();
        assertThat(workspace.rows("out/a.parquet")).containsExactly("1|DE");
    }

    @Test
    void itsLookupsAreCheckedEvenIfNoOutputWantsTheCopies() {
        workspace.project("""
                - type: copy
                  joins: [{alias: p, dataset_id: partners, on: entity = p.entity}]
                  assignments: [{column: entity, expression: p.partner}]
                - {type: output, destination: out/a.parquet, selector: _operation_seq = 0, columns: [id]}
                """);
        assertThat(workspace.failure()).hasMessageContainingAll("LOOKUP_MISSED", "entity = 'UK'");
    }

    @Test
    void copiesOfEveryTypeKeepTheirOrderWhenTheyWaitOnDisk() {
        workspace
                .dataset("ledger", "snapshot", """
                        SELECT i, IF(i % 7 = 0, NULL, 'k' || i % 11) code, IF(i % 5 = 0, NULL, md5(i::VARCHAR)) note, i / 3 ratio,
                               IF(i % 9 = 0, NULL, i % 2 = 0) flag, (i::HUGEINT * 1000000000000000000)::DECIMAL(38,2) huge
                        FROM range(250000) t(i)""", "ROW_GROUP_SIZE 60000")
                .project("""
                        - {type: copy, assignments: [{column: pass, expression: "1"}]}
                        - {type: copy, selector: i % 1000 = 0, assignments: [{column: pass, expression: "2"}]}
                        - {type: output, destination: out/a.parquet, columns: ["*"]}
                        """)
                .run(RunRequest.of("close", null).withThreads(3));
        String ledger = workspace.table("data/ledger.parquet");
        String expected = """
                SELECT l.*, NULLIF(LEAST(round, 2), 0)::BIGINT pass, row_number() OVER (ORDER BY round, i) - 1 file_row_number
                FROM %s l, range(4) r(round) WHERE round < 2 OR i %% 1000 = 0""".formatted(ledger);
        String digest = "SELECT COUNT(*), SUM(hash(file_row_number, i, code, note, ratio, flag, huge, pass)) FROM %s";
        assertThat(DuckDb.rows(digest.formatted(
                        "read_parquet(" + workspace.table("out/a.parquet") + ", file_row_number = true)")))
                .isEqualTo(DuckDb.rows(digest.formatted("(" + expected + ")")));
    }
}
