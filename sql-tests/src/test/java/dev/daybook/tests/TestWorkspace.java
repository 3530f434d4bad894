package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.cli.Main;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A workspace in a temporary folder, used as a person would use it. Paths are relative to that folder. */
public final class TestWorkspace {
    public static final String PROJECT = "close";
    public static final String PERIOD = "2026-01";

    private final Path root;

    /** What a command line did. */
    public record CommandResult(int status, String out, String err) {
        public void assertError(int expectedStatus, ErrorCode code, String... mentions) {
            assertThat(err)
                    .contains(Lists.asList("error[" + code + "]: ", mentions))
                    .doesNotContain("\tat ");
            assertThat(status).as(err).isEqualTo(expectedStatus);
        }

        /** Standard output, after checking that the command succeeded. */
        public String success() {
            assertThat(status).as(err).isZero();
            return out;
        }
    }

    /** The folder is usually a JUnit {@code @TempDir}. */
    public TestWorkspace(Path root) {
        this.root = root;
    }

    public Path path(String name) {
        return root.resolve(name);
    }

    public TestWorkspace write(String name, String text) {
        try {
            Files.writeString(newFile(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** Writes what a DuckDB query selects. Options are those of its {@code COPY}, as in "ROW_GROUP_SIZE 2048". */
    public TestWorkspace parquet(String name, String select, String... options) {
        DuckDb.execute("COPY (%s) TO %s (%s)"
                .formatted(
                        select,
                        DuckDb.literal(newFile(name)),
                        String.join(", ", Lists.asList("FORMAT parquet", options))));
        return this;
    }

    /** Declares a dataset in {@code ID.yaml}, and writes its rows where the built-in resolver looks. */
    public TestWorkspace dataset(String id, String temporalMode, String select, String... options) {
        return write(id + ".yaml", "dataset: {id: %s, temporal_mode: %s}\n".formatted(id, temporalMode))
                .parquet("data/" + id + ".parquet", select, options);
    }

    /** Defines the project {@code close} over the dataset {@code ledger}. */
    public TestWorkspace project(String operations) {
        return project(PROJECT, "ledger", operations);
    }

    /** Writes {@code ID.yaml}, where the YAML list of operations starts on line 5. */
    public TestWorkspace project(String id, String input, String operations) {
        return write(
                id + ".yaml",
                "project:\n  id: %s\n  input: {dataset_id: %s}\n  operations:\n%s"
                        .formatted(id, input, operations.indent(4)));
    }

    /** Runs {@code close} for January 2026. */
    public RunResult run() {
        return run(PERIOD);
    }

    public RunResult run(String period) {
        return run(RunRequest.of(PROJECT, period));
    }

    public RunResult run(RunRequest request) {
        try (Daybook daybook = Daybook.open(root)) {
            return daybook.run(request);
        }
    }

    /** Runs {@code close} for January 2026, which must fail. */
    public DaybookException failure() {
        return failure(PERIOD);
    }

    public DaybookException failure(String period) {
        return assertThrows(DaybookException.class, () -> run(period));
    }

    /** The given columns of the active rows after some operations, in January 2026. */
    public List<String> after(String operations, String columns) {
        project(operations.stripTrailing() + "\n- {type: output, destination: out/after.parquet, columns: [" + columns
                        + "]}")
                .run();
        return rows("out/after.parquet");
    }

    /** Checks that {@code close} is invalid for January 2026, for this reason, and leaves no file behind. */
    public void assertRefused(ErrorCode code, String... mentions) {
        List<String> before = files();
        command("run", PROJECT, "--period", PERIOD).assertError(2, code, mentions);
        assertThat(files()).isEqualTo(before);
    }

    /** Checks that {@code close} starts for January 2026, and then fails for this reason. */
    public void assertFails(ErrorCode code, String... mentions) {
        command("run", PROJECT, "--period", PERIOD).assertError(1, code, mentions);
    }

    /** Runs a command line in this process, with {@code -w} set to the workspace. */
    public CommandResult command(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Lists.asList("-w", root.toString(), arguments).toArray(String[]::new));
        return new CommandResult(status, out.toString(), err.toString());
    }

    /** A file's rows in order, as {@link DuckDb#rows} shows them. */
    public List<String> rows(String name) {
        return rows(name, "*");
    }

    /** A select list over a file, as in "account, amount" or "COUNT(*)". */
    public List<String> rows(String name, String selectList) {
        return DuckDb.rows("SELECT " + selectList + " FROM " + table(name));
    }

    public List<String> columns(String name) {
        return DuckDb.rows("SELECT column_name FROM (DESCRIBE FROM " + table(name) + ")");
    }

    /** The file as a table in DuckDB SQL. */
    public String table(String name) {
        return DuckDb.literal(path(name));
    }

    public String text(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every file and folder outside {@code .daybook}, hidden ones included, sorted. */
    public List<String> files() {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.skip(1)
                    .map(root::relativize)
                    .filter(path -> !path.startsWith(".daybook"))
                    .map(Path::toString)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path newFile(String name) {
        try {
            Files.createDirectories(path(name).getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return path(name);
    }
}
