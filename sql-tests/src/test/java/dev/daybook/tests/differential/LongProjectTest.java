package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projects as long as the limit allows plan and run, with no stack overflow. */
class LongProjectTest {
    @TempDir
    Path root;

    @Test
    void fiveThousandOperationsRun() {
        String pair = """
                - {type: update, selector: id = 1 AND amount >= 0, assignments: [{column: amount, expression: amount + 1}]}
                - {type: delete, selector: id = 2 AND amount = 0}
                """;
        TestWorkspace workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT id, 0::BIGINT AS amount FROM range(3) AS t(id)")
                .project(pair.repeat(2_499) + """
                        - {type: delete, selector: id < 0}
                        - {type: output, destination: out/close.parquet, columns: [amount]}
                        """);

        workspace.run();

        assertThat(workspace.rows("out/close.parquet")).containsExactly("0", "2499");
    }
}
