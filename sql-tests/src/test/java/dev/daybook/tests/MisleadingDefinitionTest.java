package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Definitions that would run, and quietly do something other than what was meant. */
class MisleadingDefinitionTest {
    private final TestWorkspace workspace;

    MisleadingDefinitionTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "period", "SELECT 1 AS id, '2026-0' || i AS _period FROM range(1, 4) t(i)");
    }

    @Test
    void aQuarterCannotTakeThePlaceOfItsFirstMonth() {
        workspace
                .project("- {type: output, destination: 'out/{{year}}/{{month}}.csv', columns: [id]}")
                .run();
        assertThat(workspace.failure("2026-Q1")).hasMessageContainingAll("INVALID_PERIOD", "out/2026/01.csv");
        assertThat(workspace.rows("out/2026/01.csv")).hasSize(1);
        assertThat(workspace.command("validate").status()).isZero();
    }

    @Test
    void aJoinCannotHideTheRun() {
        workspace.project(
                "- {type: update, joins: [{alias: run, dataset_id: ledger, on: id = run.id}], assignments: [{column: p, expression: run.period}]}");
        assertThat(workspace.failure()).hasMessageContaining("uses the alias \"run\"");
    }

    @Test
    void aDryRunNoticesAFolderInTheWay() {
        workspace.write("out/a.csv/kept.txt", "").project("- {type: output, destination: out/a.csv}");
        assertThat(workspace
                        .command("run", "close", "--period", "2026-01", "--dry-run")
                        .err())
                .contains("WRITE_FAILED", "Is a directory");
    }
}
