package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.Slice;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs in real processes, since locks and being killed mean nothing within one. */
@Timeout(180)
class CatalogProcessesTest extends CatalogFixture {
    private final List<Process> processes = new ArrayList<>();

    /** Runs a period, but stops in the middle until its standard input is closed. */
    static final class PausedRun {
        private PausedRun() {}

        public static void main(String[] arguments) {
            try (Daybook daybook = Daybook.open(Path.of(arguments[0]))) {
                daybook.run(RunRequest.of("close", arguments[1]).withProgress((done, total) -> pause(done)));
            }
        }

        private static void pause(long done) {
            try {
                if (done > 0) {
                    System.out.println("paused");
                    System.in.transferTo(OutputStream.nullOutputStream());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void fourProcessesRegisterFourPeriodsAtOnceAndLoseNone() throws IOException, InterruptedException {
        workspace.project(REGISTER);
        for (int month = 1; month <= 4; month++) {
            start("2026-0" + month);
        }
        for (Process process : processes) {
            awaitPause(process);
        }
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        for (Process process : processes) {
            assertThat(process.waitFor()).isZero();
        }
        assertThat(versions("closed")).containsExactly(1, 2, 3, 4);
        assertThat(shown("closed"))
                .containsExactly(
                        "2026-01|cash|10.50",
                        "2026-01|rent|1.25",
                        "2026-02|cash|20.00",
                        "2026-03|cash|30.00",
                        "2026-04|cash|40.00");
    }

    @Test
    void aKilledRunHoldsNoLockAndTheNextClearsItsLitter() throws IOException, InterruptedException {
        workspace
                .project("- {type: output, destination: 'out/{{period}}/o.parquet', register_as_dataset: closed}")
                .run();
        Process victim = start("2026-01");
        awaitPause(victim);
        while (statuses().size() < 2) {
            Thread.sleep(10);
        }
        assertThat(refused(1, "run close --period 2026-01")).contains("RUN_CONFLICT");
        assertThat(statuses()).containsExactly("succeeded", "running");

        victim.destroyForcibly().waitFor();
        assertThat(statuses()).containsExactly("succeeded", "killed");
        assertThat(versions("closed")).containsExactly(1);
        assertThat(workspace.files()).anyMatch(name -> name.endsWith("staged"));
        // As if it had died between putting its slice in place and registering it.
        String orphan = Slice.file(catalog(CatalogSnapshot::runs).get(1).id(), 1);
        workspace.write(orphan, "rows");

        project("plain", "ledger", "- {type: output, destination: out/plain.csv}");
        succeed("run plain --period 2026-02");
        assertThat(workspace.files()).noneMatch(name -> name.endsWith("staged"));
        assertThat(dataFiles()).hasSize(1);
        assertThat(workspace.rows("out/2026-01/o.parquet")).hasSize(2);
        assertThat(succeed("run close --period 2026-01").out()).contains("closed@2");
    }

    private List<String> statuses() {
        return catalog(CatalogSnapshot::runs).stream()
                .map(run -> run.status().toString())
                .toList();
    }

    private Process start(String period) throws IOException {
        Process process = ChildJvm.start(ChildJvm.command(List.of(), PausedRun.class, root.toString(), period));
        processes.add(process);
        return process;
    }

    private static void awaitPause(Process process) throws IOException {
        assertThat(process.inputReader().readLine()).isEqualTo("paused");
    }
}
