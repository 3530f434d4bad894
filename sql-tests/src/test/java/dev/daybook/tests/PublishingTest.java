package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest {
    private static final String CHECKPOINT = "- {type: output, destination: out/checkpoint.parquet}\n";
    private static final String FAILING = "- {type: delete, selector: 1 / (id - 2) > 5}\n";

    private final TestWorkspace workspace;

    PublishingTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", "SELECT range AS id FROM range(3)");
    }

    private TestWorkspace writing(String destination) {
        return workspace.project("- {type: output, columns: [id], destination: \"" + destination + "\"}");
    }

    private List<String> written() {
        return workspace.files().stream().filter(name -> name.startsWith("out")).toList();
    }

    @Test
    void fillsInTheDestinationsTokensAndCreatesItsFolders() {
        writing("out/{{year}}/{{month}}/{{project_id}} {{period}}.csv").run();

        assertThat(written()).containsExactly("out", "out/2026", "out/2026/01", "out/2026/01/close 2026-01.csv");
    }

    @Test
    void replacesAnEarlierFileAndKeepsItsPermissions() throws IOException {
        workspace.write("out/a.csv", "a longer file than the new one will be");
        Files.setPosixFilePermissions(workspace.path("out/a.csv"), PosixFilePermissions.fromString("rw-------"));

        writing("out/a.csv").run();

        assertThat(workspace.text("out/a.csv")).isEqualToNormalizingNewlines("id\n0\n1\n2\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(workspace.path("out/a.csv"))))
                .isEqualTo("rw-------");
    }

    @Test
    void writesThroughALinkAndKeepsTheLink() throws IOException {
        workspace.write("share/a.csv", "old");
        Files.createSymbolicLink(workspace.path("a.csv"), workspace.path("share/a.csv"));

        writing("a.csv").run();

        assertThat(workspace.path("a.csv")).isSymbolicLink();
        assertThat(workspace.rows("share/a.csv")).containsExactly("0", "1", "2");
    }

    @Test
    void aCheckpointSurvivesAFailureAndNothingLaterIsPublished() {
        workspace.write("out/old.csv", "old").project(CHECKPOINT + FAILING + """
                - {type: output, destination: out/old.csv}
                - {type: output, destination: out/new/folder/later.parquet}
                """);

        RunResult result = ((RunFailedException) workspace.failure()).result();

        assertThat(result.status()).isEqualTo(RunResult.Status.FAILED);
        assertThat(result.outputs())
                .extracting(RunResult.Output::destination)
                .containsExactly("out/checkpoint.parquet");
        assertThat(workspace.rows("out/checkpoint.parquet", "id")).containsExactly("0", "1", "2");
        assertThat(workspace.text("out/old.csv")).isEqualTo("old");
        assertThat(written()).containsExactly("out", "out/checkpoint.parquet", "out/old.csv");
    }

    @Test
    void aCheckpointIsWholeWhenALaterOperationFailsOnTheFirstRows() {
        workspace
                .dataset("ledger", "snapshot", "SELECT range AS id FROM range(300000)", "ROW_GROUP_SIZE 50000")
                .dataset("late", "snapshot", "SELECT 300000 AS id")
                .project("- {type: append, source: {dataset_id: late}}\n" + CHECKPOINT + FAILING
                        + "- {type: output, destination: out/later.csv}")
                .assertFails(ErrorCode.DIVISION_BY_ZERO, "operation 3");

        assertThat(workspace.rows("out/checkpoint.parquet", "COUNT(DISTINCT id), MAX(id)"))
                .containsExactly("300001|300000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- {type: append, source: {dataset_id: faulty}}",
                "- {type: update, joins: [{alias: f, dataset_id: faulty, on: id = f.id}], assignments: [{column: id, expression: f.id}]}"
            })
    void aCheckpointSurvivesBadDataInALaterOperationsSource(String operation) {
        workspace
                .dataset("faulty", "period", "SELECT 1 AS id, '2026-1' AS _period")
                .project(CHECKPOINT + operation + "\n- {type: output, destination: out/later.csv}")
                .assertFails(ErrorCode.BAD_DATA, "operation 2", "2026-1");

        assertThat(written()).containsExactly("out", "out/checkpoint.parquet");
    }

    @Test
    void aFailureLeavesNoStagedFileAndNoEmptyFolder() {
        workspace.project(FAILING + """
                - {type: output, destination: out/a/b/one.parquet}
                - {type: output, destination: out/a/c/two.csv}
                """).assertFails(ErrorCode.DIVISION_BY_ZERO);

        assertThat(written()).isEmpty();
    }

    @Test
    void aFailedCheckpointStopsTheRunWithTheSystemsReason() {
        workspace
                .write("out/blocked", "a file where a folder is needed")
                .project(CHECKPOINT + """
                - {type: output, destination: out/blocked/a.csv}
                - {type: output, destination: out/later.csv}
                """)
                .assertFails(ErrorCode.WRITE_FAILED, "operation 2", "out/blocked/a.csv", "a file is in the way");

        assertThat(written()).containsExactly("out", "out/blocked", "out/checkpoint.parquet");
    }

    @Test
    void aFolderInPlaceOfTheDestinationIsLeftAsItWas() {
        workspace.write("out/a.parquet/part-0.parquet", "someone's data");

        writing("out/a.parquet").assertFails(ErrorCode.WRITE_FAILED, "Is a directory");

        assertThat(workspace.text("out/a.parquet/part-0.parquet")).isEqualTo("someone's data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out/%s/a.csv", "out/a/%s.csv"})
    void aNameThatTheSystemRefusesLeavesNoFolder(String destination) {
        writing(destination.formatted("n".repeat(300))).assertFails(ErrorCode.WRITE_FAILED, "too long");

        assertThat(written()).isEmpty();
    }

    @Test
    void clearsWhatAKilledRunLeftBehind() {
        workspace.write("out/.1234.daybook-staged", "half a file");

        writing("out/a.csv").run();

        assertThat(written()).containsExactly("out", "out/a.csv");
    }

    @Test
    void anInterruptedRunPublishesNothing() {
        workspace
                .write("out/checkpoint.parquet", "old")
                .project(CHECKPOINT + "- {type: output, destination: out/new/a.csv}");
        RunRequest request = RunRequest.of("close", null)
                .withThreads(1)
                .withProgress((done, total) -> Thread.currentThread().interrupt());

        assertThatThrownBy(() -> workspace.run(request)).hasMessageContaining("error[CANCELLED]");

        assertThat(workspace.text("out/checkpoint.parquet")).isEqualTo("old");
        assertThat(written()).containsExactly("out", "out/checkpoint.parquet");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"data/ledger.parquet", "out/../data/ledger.parquet", "data/ledger.csv", "data/ledger/new.parquet"
            })
    void aDestinationWhereTheRunReadsIsRefused(String destination) {
        writing(destination).assertRefused(ErrorCode.INVALID_DEFINITION, "reads dataset \"ledger\"");
    }

    @Test
    void aLinkToTheInputIsRefused() throws IOException {
        Files.createSymbolicLink(workspace.path("alias"), workspace.path("data"));

        writing("alias/ledger.parquet").assertRefused(ErrorCode.INVALID_DEFINITION, "reads dataset \"ledger\"");
    }

    @Test
    void aDestinationThatTwoOutputsShareIsRefused() {
        workspace
                .project(CHECKPOINT + "- {type: output, destination: ./out/Checkpoint.parquet}")
                .assertRefused(ErrorCode.INVALID_DEFINITION, "operation 1 writes too");
    }

    @ParameterizedTest
    @CsvSource({"out/a.txt, .parquet", "out/{{quarter}}.csv, quarter", "out/a, .parquet"})
    void aDestinationWithAnUnknownEndingOrTokenIsRefused(String destination, String mention) {
        writing(destination).assertRefused(ErrorCode.INVALID_DEFINITION, mention);
    }

    @Test
    void aPeriodTokenNeedsAPeriod() {
        writing("out/{{period}}.csv").command("run", "close").assertError(2, ErrorCode.INVALID_PERIOD, "{{period}}");
    }
}
