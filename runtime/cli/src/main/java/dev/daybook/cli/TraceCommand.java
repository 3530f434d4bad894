package dev.daybook.cli;

import dev.daybook.Daybook;
import dev.daybook.trace.Trace;
import dev.daybook.trace.TraceRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "trace", description = "Print the history of chosen rows, operation by operation. It writes nothing.")
final class TraceCommand extends Subcommand {
    @Mixin
    private RunOptions options = new RunOptions();

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            required = true,
            description = "The rows that meet it at any point of the run.")
    private String where = "";

    @Option(names = "--run", paramLabel = "ID", description = "Replay a recorded run. The start of its id is enough.")
    private @Nullable String run;

    @Option(names = "--limit", paramLabel = "N", description = "The most rows to trace. Default: 20.")
    private int limit = TraceRequest.DEFAULT_LIMIT;

    @Option(
            names = "--sources",
            paramLabel = "N",
            description = "The most rows to trace behind a summary row. Default: 5.")
    private int sources = TraceRequest.DEFAULT_SOURCES;

    @Option(names = "--json", description = "Print it as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        try (Daybook daybook = main().open()) {
            Trace trace = daybook.trace(new TraceRequest(options.request(), where, run, limit, sources));
            if (json) {
                RecordJson.print(out(), trace);
            } else {
                new TraceText(out()).print(trace);
            }
            return 0;
        }
    }
}
