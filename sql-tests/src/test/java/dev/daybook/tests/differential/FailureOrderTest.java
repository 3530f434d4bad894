package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureOrderTest {
    @TempDir
    Path root;

    @Test
    void theEarliestOperationToFailIsReportedThoughALaterOneFailsOnAnEarlierRow() {
        TestWorkspace workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT id FROM range(20000) AS t(id)")
                .dataset("rates", "snapshot", "SELECT id FROM range(19999) AS t(id)")
                .project("""
                        - type: update
                          joins: [{alias: r, dataset_id: rates, on: id = r.id}]
                          assignments: [{column: rate, expression: r.id}]
                        - {type: update, assignments: [{column: inverse, expression: 1 / rate}]}
                        - {type: output, destination: out/close.parquet}
                        """);

        assertThat(workspace.failure()).hasMessageContaining("LOOKUP_MISSED").hasMessageContaining("id = 19999");
    }
}
