package dev.daybook.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.cli.FirstUse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstUseTest {
    @Test
    void theLaunchersRehearsalRunsAndLeavesOnlyTheNativeLibraries(@TempDir Path cache) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstUse.class.getName(),
                        cache.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(new TestWorkspace(cache).files())
                .containsExactly(System.mapLibraryName("snappyjava"), System.mapLibraryName("sqlitejdbc"));
    }

    @Test
    void completionKnowsTheCommandsAndTheirOptions(@TempDir Path root) {
        assertThat(new TestWorkspace(root).command("completion").success())
                .contains("complete -F", "validate", "--full-refresh");
    }
}
