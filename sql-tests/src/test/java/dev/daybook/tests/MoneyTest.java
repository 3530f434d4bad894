package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MoneyTest {
    private final TestWorkspace workspace;

    MoneyTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    @Test
    void divisionKeepsEighteenPlacesForLiteralsAndColumnsAlike() {
        workspace
                .dataset("ledger", "snapshot", "SELECT 2400000 AS amount, 0.95 AS rate")
                .project("""
                - type: update
                  assignments:
                    - {column: folded, expression: 2400000 / 0.95}
                    - {column: computed, expression: amount / rate}
                - {type: output, destination: out/a.parquet, columns: [folded, computed]}
                """)
                .run();

        assertThat(workspace.rows("out/a.parquet"))
                .containsExactly("2526315.789473684210526316|2526315.789473684210526316");
    }
}
