package dev.daybook.cli;

import com.google.common.collect.ImmutableMap;
import dev.daybook.Daybook;
import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a project for a period, and print each output with its row count.")
final class RunCommand extends Subcommand {
    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--dry-run", description = "Compute everything, and write nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        try {
            print(Interruption.onShutdown(this::run), List.of());
            return 0;
        } catch (RunFailedException e) {
            print(e.result(), e.faults());
            throw e;
        } catch (DaybookException e) {
            if (json) {
                printJson(toMap(null, e.faults()));
            }
            throw e;
        }
    }

    private RunResult run() {
        RunRequest request = options.request().withDryRun(dryRun);
        try (Daybook daybook = main().open();
                TerminalProgress progress = new TerminalProgress(request.project())) {
            return daybook.run(request.withProgress(progress));
        }
    }

    private void print(RunResult result, List<Fault> faults) throws IOException {
        result.warnings().forEach(warning -> err().println("warning: " + warning));
        if (json) {
            printJson(toMap(result, faults));
            return;
        }
        for (RunResult.Output output : result.outputs()) {
            out().println((dryRun ? "would write " : "wrote ") + output.destination() + ": "
                    + counted(output.rows(), "row"));
        }
    }

    /** The result is null if the run never began. */
    private Map<String, @Nullable Object> toMap(@Nullable RunResult result, List<Fault> faults) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("run_id", result == null ? null : result.runId());
        map.put("status", result == null ? "invalid" : result.status().name().toLowerCase(Locale.ROOT));
        map.put("dry_run", dryRun);
        map.put(
                "outputs",
                result == null
                        ? List.of()
                        : result.outputs().stream().map(RunCommand::toMap).toList());
        map.put("warnings", result == null ? List.of() : result.warnings());
        map.put(
                "errors",
                faults.stream()
                        .map(fault -> ImmutableMap.of("code", fault.code().name(), "message", fault.toString()))
                        .toList());
        return map;
    }

    private static Map<String, @Nullable Object> toMap(RunResult.Output output) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("operation", output.operation());
        map.put("destination", output.destination());
        map.put("rows", output.rows());
        map.put("columns", output.columns());
        map.put("dataset_id", null);
        map.put("dataset_version", null);
        return map;
    }
}
