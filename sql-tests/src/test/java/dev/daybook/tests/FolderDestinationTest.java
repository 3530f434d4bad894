package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderDestinationTest {
    private static final String PARTS = "out/all/*.parquet";

    private final TestWorkspace workspace;

    FolderDestinationTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
        ledger(3).project("- {type: output, destination: out/all/, columns: [id]}");
    }

    private TestWorkspace ledger(int rows) {
        return workspace.dataset("ledger", "snapshot", "SELECT range AS id FROM range(" + rows + ")");
    }

    private List<String> written() {
        return workspace.files().stream()
                .filter(name -> name.startsWith("out/"))
                .toList();
    }

    @Test
    void manyRowsFillSeveralFilesInOrderWhichALaterRunReplacesAsAWhole() {
        ledger(5_000_000);
        assertThat(workspace.run().outputs().get(0).rows()).isEqualTo(5_000_000);
        assertThat(written()).contains("out/all/part-000000.parquet", "out/all/part-000001.parquet");
        assertThat(DuckDb.rows("SELECT COUNT(*) FROM (SELECT id, row_number() OVER () - 1 AS place FROM "
                        + workspace.table(PARTS) + ") WHERE id = place"))
                .containsExactly("5000000");

        ledger(2).run();

        assertThat(workspace.rows(PARTS)).containsExactly("0", "1");
        assertThat(written()).containsExactly("out/all", "out/all/.daybook-files", "out/all/part-000000.parquet");
    }

    @Test
    void noRowsLeaveAFileWithTheColumnsAndAreRegisteredToo() {
        workspace.project(
                "- {type: output, selector: id < 0, destination: out/all/, columns: [id], register_as_dataset: ids}");

        assertThat(workspace.run().outputs().get(0).datasetVersion()).isEqualTo(1);
        assertThat(workspace.columns(PARTS)).containsExactly("id");
        assertThat(workspace.rows(PARTS)).isEmpty();
    }

    @Test
    void aFailedOrDryRunLeavesTheFolderAsItWas() {
        workspace.run();
        List<String> before = written();

        ledger(1).run(RunRequest.of("close", "2026-01").withDryRun(true));
        workspace.project("- {type: output, selector: 1 / id > 0, destination: out/all/, columns: [id]}");
        workspace.assertFails(ErrorCode.DIVISION_BY_ZERO);

        assertThat(written()).isEqualTo(before);
        assertThat(workspace.rows(PARTS)).containsExactly("0", "1", "2");
    }

    @Test
    void aFolderWithAFileOfSomeoneElsesIsRefusedWhateverThatIsCalled() {
        workspace.parquet("out/all/part-000000.parquet", "SELECT 7 AS id");

        workspace.assertRefused(ErrorCode.INVALID_DEFINITION, "holds part-000000.parquet", "did not write");
    }

    @Test
    void aHiddenFileOfSomeoneElsesIsKept() {
        workspace.write("out/all/.gitkeep", "mine").run();
        workspace.run();

        assertThat(workspace.text("out/all/.gitkeep")).isEqualTo("mine");
    }

    @Test
    void aFolderMayHoldNeitherAnotherOutputNorWhatTheRunReads() {
        workspace
                .project("- {type: output, destination: out/all/}\n- {type: output, destination: out/all/x.csv}")
                .assertRefused(ErrorCode.INVALID_DEFINITION, "replaced as a whole");
        workspace
                .project("- {type: output, destination: data/ledger/}")
                .assertRefused(ErrorCode.INVALID_DEFINITION, "reads dataset");
    }

    @Test
    void aFolderThatAKilledRunHadMovedAsideIsPutBack() throws IOException {
        workspace.run();
        workspace.write("out/.1.daybook-staged", "").write("out/.1.daybook-staged.new/part-000000.parquet", "half");
        Files.move(
                workspace.path("out/all"),
                Files.createDirectory(workspace.path("out/.1.daybook-staged.old"))
                        .resolve("all"));

        workspace.project("- {type: output, destination: out/other.csv}").run();

        assertThat(workspace.rows(PARTS)).containsExactly("0", "1", "2");
        assertThat(written()).noneMatch(name -> name.contains("staged"));
    }
}
