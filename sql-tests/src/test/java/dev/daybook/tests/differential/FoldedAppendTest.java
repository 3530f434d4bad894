package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldedAppendTest {
    @TempDir
    Path root;

    @Test
    void aComputedValueIsRoundedEvenIfItFoldsToASourceColumn() {
        TestWorkspace workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT 1.00::DECIMAL(9,2) AS amount")
                .dataset("budget", "snapshot", "SELECT 2.005::DECIMAL(9,3) AS amount")
                .project("""
                        - type: append
                          source: {dataset_id: budget}
                          columns: [{column: amount, expression: "IF(run.period = '2026-01', amount, 0)"}]
                        - {type: output, destination: out/close.parquet, columns: [amount]}
                        """);

        workspace.run();

        assertThat(workspace.rows("out/close.parquet")).containsExactly("1.00", "2.01");
    }
}
