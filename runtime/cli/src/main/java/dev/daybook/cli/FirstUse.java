package dev.daybook.cli;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the launcher runs once, to make later starts quick: it loads the classes that common commands need, for the JVM
 * to archive, and keeps the native libraries that would otherwise be unpacked at every start.
 */
public final class FirstUse {
    private static final String FROM_PARQUET = """
            dataset: {id: detail, temporal_mode: period}
            ---
            project:
              id: again
              input: {dataset_id: detail}
              operations:
                - {type: update, selector: "description LIKE 'Of%' OR ABS(amount) >= 10", assignments: [{column: entity, expression: "LOWER(entity) || '/'"}]}
                - {type: assert, condition: COUNT(*) > 0}
                - {type: output, destination: out/again.parquet, order_by: [amount], register_as_dataset: again}
            """;

    private FirstUse() {}

    /** The argument is an empty folder, which gets the native libraries. */
    public static void main(String[] arguments) throws IOException {
        Path cache = Path.of(arguments[0]);
        Path scratch = Files.createDirectory(cache.resolve("scratch"));
        System.setProperty("org.sqlite.tmpdir", scratch.toString());
        System.setProperty("org.xerial.snappy.tempdir", scratch.toString());
        run(scratch, "init");
        run(scratch, "run", "close", "--period", "2026-01");
        Files.move(scratch.resolve("out/detail_2026-01.parquet"), scratch.resolve("data/detail.parquet"));
        Files.writeString(scratch.resolve("again.yaml"), FROM_PARQUET);
        run(scratch, "run", "again", "--period", "2026-01");
        run(scratch, "explain", "again", "--period", "2026-01");
        run(
                scratch,
                "sql",
                "SELECT a.entity, SUM(a.amount) FROM again a JOIN sources.accounts c ON a.account_code = c.code WHERE amount > 0 GROUP BY 1 ORDER BY 2 LIMIT 5");
        try (DirectoryStream<Path> unpacked = Files.newDirectoryStream(scratch, "*-*.{so,dylib}")) {
            for (Path library : unpacked) {
                String name = String.valueOf(library.getFileName());
                Files.copy(library, cache.resolve(name.substring(name.lastIndexOf('-') + 1)));
            }
        }
        MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private static void run(Path workspace, String... command) {
        String[] arguments = Lists.asList("-w", workspace.toString(), command).toArray(String[]::new);
        checkState(
                Main.execute(new PrintWriter(Writer.nullWriter()), new PrintWriter(System.err, true, UTF_8), arguments)
                        == 0,
                "%s failed",
                command[0]);
    }
}
