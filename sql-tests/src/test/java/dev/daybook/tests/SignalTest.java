package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.RunRequest;
import dev.daybook.cli.Main;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real process, stopped while it writes. */
class SignalTest {
    private final TestWorkspace workspace;

    /** Large enough for a progress bar, and with a lookup that tries billions of pairs. */
    SignalTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT range AS id FROM range(2500000)", "COMPRESSION uncompressed")
                .dataset("bands", "snapshot", "SELECT -range - 1 AS high FROM range(3000)")
                .write("out/a.parquet", "old")
                .project("""
                - type: update
                  joins: [{alias: band, dataset_id: bands, on: id < band.high, required: false}]
                  assignments: [{column: high, expression: band.high}]
                - {type: output, destination: out/a.parquet, columns: ["*"]}
                """);
    }

    /** Stops the process once its progress bar shows. */
    private void runAndStop(Consumer<ProcessHandle> stop) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        ChildJvm.command(List.of("-Ddaybook.terminal=true"), Main.class, "run", "close"))
                .directory(workspace.path("").toFile())
                .start();
        try {
            Scanner err = new Scanner(process.getErrorStream(), StandardCharsets.UTF_8);
            assertThat(err.findWithinHorizon("close +[1-9]\\d?% \\[", 0)).isNotNull();
            stop.accept(process.toHandle());
            assertThat(process.waitFor()).isNotZero();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void aTerminatedRunCleansUpAfterItself() throws IOException, InterruptedException {
        List<String> before = workspace.files();

        runAndStop(ProcessHandle::destroy);

        assertThat(workspace.files()).isEqualTo(before);
        assertThat(workspace.text("out/a.parquet")).isEqualTo("old");
    }

    @Test
    void aKilledRunLeavesTheOldFileAndTheNextRunClearsItsLitter() throws IOException, InterruptedException {
        List<String> before = workspace.files();

        runAndStop(ProcessHandle::destroyForcibly);

        assertThat(workspace.text("out/a.parquet")).isEqualTo("old");
        workspace
                .project("- {type: output, destination: out/a.parquet, selector: id = 0}")
                .run(RunRequest.of("close", null));
        assertThat(workspace.files()).isEqualTo(before);
    }
}
