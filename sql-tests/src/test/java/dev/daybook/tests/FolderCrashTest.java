package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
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

    /** The dataset {@code parts}, in which a second folder would make a missing one go unnoticed. */
    private void declareParts(String path) {
        workspace.parquet("out/more/a.parquet", "SELECT 'more' AS id").write("parts.yaml", """
                dataset: {id: parts, temporal_mode: snapshot, resolver_id: parts}
                ---
                resolver: {id: parts, rules: [{path: "%s"}]}
                """.formatted(path));
    }

    private TestWorkspace.CommandResult queryParts() {
        return workspace.command("sql", "--format", "csv", "SELECT id FROM sources.parts");
    }

    @Test
    void aDatasetThatCoversAMissingFolderFailsAndAnyOtherIsRead() throws Exception {
        Files.createSymbolicLink(
                Files.createDirectory(workspace.path("links")).resolve("latest"), Path.of("../out/all"));
        killAfter(BETWEEN_RENAMES);

        for (String path : List.of("out/", "out/*/*.parquet", "out/all/part-000000.parquet", "links/*/*.parquet")) {
            declareParts(path);
            assertThat(queryParts().err()).as(path).contains("error[READ_FAILED]", "began to replace out/all/");
        }
        declareParts("out/m*/");
        assertThat(queryParts().success().lines()).containsExactly("id", "more");
    }

    @Test
    void aRunThatReadsAMissingFolderPutsItBackFirst() throws Exception {
        killAfter(BETWEEN_RENAMES);
        declareParts("out/");
        workspace.project("reader", "parts", "- {type: output, destination: read.parquet, columns: [id]}");

        workspace.command("run", "reader").success();

        assertThat(workspace.rows("read.parquet")).containsExactly("old", "more");
    }

    @Test
    void theLitterOfAFinishedSwapIsNoObstacle() throws Exception {
        killAfter(AFTER_RENAMES);
        declareParts("out/");

        assertThat(queryParts().success().lines()).containsExactly("id", "new", "more");
    }

    @Test
    void aQueryDuringSwapsHasEveryFolderOrFails() {
        workspace.run();
        declareParts("out/");
        CompletableFuture<Void> swaps =
                CompletableFuture.runAsync(() -> IntStream.range(0, 20).forEach(each -> workspace.run()));
        try {
            do {
                TestWorkspace.CommandResult result = queryParts();
                if (result.status() == 0) {
                    assertThat(result.out().lines()).containsExactly("id", "new", "more");
                } else {
                    assertThat(result.err()).startsWith("error[READ_FAILED]");
                }
            } while (!swaps.isDone());
        } finally {
            swaps.join();
        }
    }
}
