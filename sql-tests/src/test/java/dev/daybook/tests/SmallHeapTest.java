package dev.daybook.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is past a limit is refused for that reason, and not for the memory that it would take. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SmallHeapTest {
    private static final String OUTPUT = "- {type: output, destination: out/a.csv}";
    private static final String DECLARED =
            "dataset: {id: ledger, temporal_mode: snapshot, columns: [{name: memo, type: string}]}";

    private static CommandLoop child;

    private final TestWorkspace workspace;

    SmallHeapTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).project(OUTPUT);
    }

    @BeforeAll
    static void start() throws IOException {
        child = new CommandLoop(ChildJvm.command(List.of("-Xmx512m"), CommandLoop.class));
    }

    @AfterAll
    static void stop() {
        child.close();
    }

    @Test
    void definitions() throws IOException {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS id");
        refuses(workspace.project("- {type: delete}\n".repeat(5001)), "5,000");
        refuses(workspace.project("- {type: delete}\n".repeat(900_000)), "16 MB");

        refuses(workspace.project("- [" + "a,".repeat(8_000_000) + "]"), "memory");
        refuses(workspace.project("- " + "[".repeat(100_000)), "deep");
        for (Map.Entry<String, String> around : Map.of(
                        "(", ")", "NOT ", "", "- ", "", "ABS(", ")", "CASE WHEN ", " THEN 1 END")
                .entrySet()) {
            String nested =
                    around.getKey().repeat(50_000) + "id" + around.getValue().repeat(50_000);
            refuses(workspace.project("- {type: delete, selector: '" + nested + "'}"), "500");
        }
        String aliases = IntStream.range(0, 30)
                .mapToObj(n -> "- &a%d [%s]\n".formatted(n + 1, ("*a" + n + ", ").repeat(9)))
                .collect(joining());
        refuses(workspace.project("- &a0 lol\n" + aliases), "aliases");
    }

    @Test
    void tenThousandColumns() throws IOException {
        String columns = IntStream.rangeClosed(0, 10_000)
                .mapToObj(n -> "{name: c" + n + ", type: string}")
                .collect(joining(", "));
        workspace.write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot, columns: [" + columns + "]}");
        refuses(workspace.write("data/ledger.csv", "c0\n"), "10,000");
    }

    @ParameterizedTest
    @ValueSource(ints = {65, 135})
    void aLongTextInParquet(int megabytes) throws IOException {
        refuses(
                workspace.dataset("ledger", "snapshot", "SELECT repeat('x', " + megabytes + " << 20) AS memo"),
                "64 MB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "REPEAT(memo, 1000000000)",
                "REPEAT(memo, 10000000) || REPEAT(memo, 10000000)",
                "REPLACE(REPEAT(memo, 100000), 'a', REPEAT(memo, 100000))",
                "REPLACE(REPEAT('a', 100000), 'a', REPEAT('a', 100000))",
                "REGEXP_REPLACE(REPEAT(memo, 1000), '.', REPEAT(memo, 5000), 'g')"
            })
    void aLongTextFromAnExpression(String expression) throws IOException {
        workspace
                .dataset("ledger", "snapshot", "SELECT 'abcd' AS memo")
                .project("- {type: update, assignments: [{column: memo, expression: \"" + expression + "\"}]}\n"
                        + OUTPUT);
        refuses(workspace, "64 MB");
    }

    @Test
    void aLongTextInCsv() throws IOException {
        workspace.write("ledger.yaml", DECLARED).write("data/ledger/a.csv.gz", "");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(workspace.path("data/ledger/a.csv.gz")))) {
            fill(out, "memo\n", "x", 70);
        }
        refuses(workspace, "64 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "<si><t>a</t></si>"})
    void aZipBomb(String filler) throws IOException {
        workspace.write("ledger.yaml", DECLARED).write("data/ledger.xlsx", "");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(workspace.path("data/ledger.xlsx")))) {
            out.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            fill(out, "<sst>", filler, 70);
        }
        refuses(workspace, "ledger.xlsx");
    }

    private static void fill(OutputStream out, String start, String filler, int megabytes) throws IOException {
        out.write(start.getBytes(UTF_8));
        byte[] megabyte = filler.repeat((1 << 20) / filler.length()).getBytes(UTF_8);
        for (int i = 0; i < megabytes; i++) {
            out.write(megabyte);
        }
    }

    private static void refuses(TestWorkspace workspace, String mention) throws IOException {
        assertThat(child.run(workspace, "run close").err())
                .startsWith("error[LIMIT_EXCEEDED]")
                .contains(mention)
                .hasSizeLessThan(2000);
        assertThat(workspace.path("out")).doesNotExist();
    }
}
