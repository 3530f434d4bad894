package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs in processes that the system keeps from writing. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RefusedWritesTest extends CatalogFixture {
    private static final String RUN = "run close --period 2026-01";
    private static final String OUTPUT = "- {type: output, destination: out/%s, register_as_dataset: closed}";

    @Test
    void aFullDiskLeavesEverythingAsItWas() throws IOException {
        // Two megabytes a file is room for the native libraries and the catalog, but not for these rows.
        try (CommandLoop child = under("bash", "-c", "ulimit -f 2048 && exec \"$@\"", "-")) {
            workspace.project(OUTPUT.formatted("a.csv")).run();
            String old = workspace.text("out/a.csv");
            List<String> data = dataFiles();
            ledger(new Random(1)
                    .longs(200_000)
                    .mapToObj(n -> "2026-01," + new UUID(n, n * n) + ",1")
                    .toArray(String[]::new));
            List<String> files = workspace.files();

            for (String output : List.of(
                    OUTPUT.formatted("a.csv"),
                    OUTPUT.formatted("new/a.parquet"),
                    "- {type: output, destination: out/a.xlsx}",
                    "- {type: output, register_as_dataset: closed}")) {
                child.run(workspace.project(output), RUN).assertError(1, ErrorCode.WRITE_FAILED, "File too large");
                assertThat(workspace.files()).isEqualTo(files);
                assertThat(dataFiles()).isEqualTo(data);
            }
            assertThat(workspace.text("out/a.csv")).isEqualTo(old);
            assertThat(versions("closed")).containsExactly(1);
        }
    }

    @Test
    void permissionsAreReportedAndStandInTheWayOfNothingElse() throws IOException {
        try (CommandLoop child = unprivileged()) {
            workspace.project(OUTPUT.formatted("a.csv")).run();
            String old = workspace.text("out/a.csv");
            permit("out", "r-xr-xr-x");
            child.run(workspace, RUN).assertError(1, ErrorCode.WRITE_FAILED, "out/a.csv", "Permission denied");
            assertThat(workspace.text("out/a.csv")).isEqualTo(old);
            assertThat(versions("closed")).containsExactly(1);

            // A folder for dropping files into.
            permit("out", "-wx------");
            child.run(workspace, RUN).success();
            assertThat(versions("closed")).containsExactly(1, 2);

            // What a killed run leaves has the permissions of its destination.
            permit("out", "rwx------");
            workspace.write("out/.1.daybook-staged", "litter");
            permit("out/.1.daybook-staged", "r--r--r--");
            child.run(workspace, RUN).success();
            assertThat(workspace.files()).noneMatch(name -> name.endsWith("staged"));

            for (String name : List.of(".daybook/catalog.db", ".daybook/locks", ".daybook/data", ".daybook")) {
                permit(name, "r-x------");
            }
            assertThat(child.run(workspace, RUN).success()).contains("is not registered");
            assertThat(child.run(workspace, "sql SELECT*FROM\"closed\"").success())
                    .contains("cash");
            child.run(workspace, "vacuum --keep 1").assertError(1, ErrorCode.CATALOG_FAILED);
            assertThat(versions("closed")).containsExactly(1, 2, 3);
        }
    }

    @Test
    void aReplacedFileKeepsItsGroup() throws IOException {
        assumeTrue(isRoot());
        workspace.project(OUTPUT.formatted("a.csv")).run();
        Files.setAttribute(workspace.path("out/a.csv"), "unix:gid", 4242);
        workspace.run();
        assertThat(Files.getAttribute(workspace.path("out/a.csv"), "unix:gid")).isEqualTo(4242);
    }

    @Test
    void anIgnoreFileThatWasLeftEmptyIsWrittenAgain() {
        workspace.write(".daybook/.gitignore", "").project(REGISTER).run();
        assertThat(workspace.text(".daybook/.gitignore")).isEqualTo("*\n");
    }

    private void permit(String name, String permissions) throws IOException {
        Files.setPosixFilePermissions(workspace.path(name), PosixFilePermissions.fromString(permissions));
    }

    /** Root heeds permissions once it gives up its capabilities. */
    private CommandLoop unprivileged() throws IOException {
        if (!isRoot()) {
            return under();
        }
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setpriv")));
        return under("/usr/bin/setpriv", "--bounding-set=-all", "--inh-caps=-all");
    }

    private boolean isRoot() throws IOException {
        return Files.getAttribute(root, "unix:uid").equals(0);
    }

    private static CommandLoop under(String... wrapper) throws IOException {
        List<String> command = new ArrayList<>(List.of(wrapper));
        command.addAll(ChildJvm.command(List.of(), CommandLoop.class));
        return new CommandLoop(command);
    }
}
