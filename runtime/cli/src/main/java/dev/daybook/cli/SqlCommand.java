package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Daybook;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run a query. With none, read queries from a shell or from standard input.")
final class SqlCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "QUERY", description = "One query.")
    private @Nullable String query;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private ResultFormat format = ResultFormat.TABLE;

    @Override
    @SuppressWarnings("SystemConsoleNull") // on Java 22 to 24 a pipe gets the shell, which reads it too
    public Integer call() throws IOException {
        try (Daybook daybook = main().open()) {
            SqlShell shell = new SqlShell(daybook.sql(), format, out());
            if (query != null) {
                shell.run(query);
            } else if (System.console() != null) {
                shell.converse(err());
            } else {
                shell.runScript(new String(System.in.readAllBytes(), UTF_8));
            }
            return 0;
        }
    }
}
