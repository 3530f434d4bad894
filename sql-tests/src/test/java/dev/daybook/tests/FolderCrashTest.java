package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills a run at each step of replacing a folder: two renames, and then the removal of the old one. */
@DisabledOnOs(OS.WINDOWS)
class FolderCrashTest {
    private static final String PARTS = "out/all/*.parquet";
    private static final int BETWEEN_RENAMES = 1;
    private static final int AFTER_RENAMES = 2;

    private final TestWorkspace workspace;
    private final List<String> files;

    FolderCrashTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT 'old' AS id")
                .project("- {type: output, destination: out/all/, columns: [id]}")
                .project("other", "ledger", "- {type: output, register_as_dataset: elsewhere}")
                .write("out/all/.gitkeep", "mine");
        workspace.run();
        files = workspace.dataset("ledger", "snapshot", "SELECT 'new' AS id").files();
    }

    private void killAfter(int steps) throws Exception {
        AimedKill.after(steps, "dev.daybook.run.StagedFolder", workspace, "run", "close", "--period", "2026-01");
    }

    private void runAnotherProject() {
        workspace.command("run", "other").success();
    }

    private void assertWhole(String id) {
        assertThat(workspace.rows(PARTS)).containsExactly(id);
        assertThat(workspace.files()).isEqualTo(files);
        assertThat(workspace.text("out/all/.gitkeep")).isEqualTo("mine");
    }

    @ParameterizedTest
    @CsvSource({"0, old", "1, old", "2, new", "3, new", "4, new"})
    void theNextRunOfAnyProjectLeavesOneWholeFolder(int steps, String id) throws Exception {
        killAfter(steps);
        assertThat(Files.exists(workspace.path("out/all"))).isEqualTo(steps != BETWEEN_RENAMES);

        runAnotherProject();

        assertWhole(id);
    }

    @Test
    void theSameRunAgainReplacesTheFolderThatWasMovedAside() throws Exception {
        killAfter(BETWEEN_RENAMES);

        workspace.run();

        assertWhole("new");
    }

    @Test
    void anEmptyFolderMadeMeanwhileDoesNotPassForTheNewOne() throws Exception {
        killAfter(BETWEEN_RENAMES);
        Files.createDirectory(workspace.path("out/all"));

        runAnotherProject();

        assertWhole("old");
    }

    @Test
    void aFolderThatWasReplacedNeverComesBack() throws Exception {
        killAfter(AFTER_RENAMES);
        MoreFiles.deleteRecursively(workspace.path("out/all"), RecursiveDeleteOption.ALLOW_INSECURE);

        runAnotherProject();

        assertThat(workspace.files())
                .filteredOn(name -> name.startsWith("out/"))
                .containsExactly("out/all", "out/all/.gitkeep");
    }
}
