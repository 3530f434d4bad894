package dev.daybook.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.daybook.Daybook;
import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.SeriesResult;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.run.Series;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Run a project for a period or a range such as 2026-01..2026-06, and print each output with its row count.")
final class RunCommand extends Subcommand {
    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--dry-run", description = "Compute everything, and write nothing.")
    private boolean dryRun;

    @Option(names = "--all", description = "Run every project, each after those whose outputs it reads.")
    private boolean all;

    @Option(
            names = "--full-refresh",
            description = "Drop the other periods of the datasets that it registers, once all has succeeded.")
    private boolean fullRefresh;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Option(names = "--engine", paramLabel = "ENGINE", description = "local (the default) or spark.")
    private Engine engine = Engine.LOCAL;

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "The Spark cluster, as in spark://host:7077. Default: this machine.")
    private @Nullable String master;

    enum Engine {
        LOCAL,
        SPARK
    }

    @Override
    public Integer call() throws IOException {
        try {
            RunRequest request =
                    onEngine(options.request(all).withDryRun(dryRun).withFullRefresh(fullRefresh));
            if (Series.isMeantBy(request)) {
                SeriesResult series = Interruption.onShutdown(() -> runSeries(request));
                if (json) {
                    printJson(toMap(series));
                }
                return series.succeeded() ? 0 : Main.FAILED;
            }
            print(Interruption.onShutdown(() -> run(request)), List.of());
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

    private RunRequest onEngine(RunRequest request) {
        if (engine != Engine.SPARK && master != null) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--master needs --engine spark")
                    .toException();
        }
        return engine == Engine.SPARK ? request.withSpark(master) : request;
    }

    private SeriesResult runSeries(RunRequest request) {
        try (Daybook daybook = main().open();
                TerminalProgress progress = new TerminalProgress(all ? "all" : request.project())) {
            return daybook.runSeries(request.withProgress(progress), entry -> {
                progress.clear();
                print(entry);
            });
        }
    }

    private void print(SeriesResult.Entry entry) {
        String prefix = entry.label() + ": ";
        if (entry.result() != null) {
            printLines(prefix, entry.result());
        }
        if (entry.failure() != null) {
            err().println(entry.failure().getMessage());
            err().println(prefix + "failed");
        }
        if (entry.skippedBecause() != null) {
            err().println(prefix + "skipped, because " + entry.skippedBecause());
        }
    }

    private RunResult run(RunRequest request) {
        try (Daybook daybook = main().open();
                TerminalProgress progress = new TerminalProgress(request.project())) {
            return daybook.run(request.withProgress(progress));
        }
    }

    private void print(RunResult result, List<Fault> faults) throws IOException {
        printLines("", result);
        if (json) {
            printJson(toMap(result, faults));
        }
    }

    private void printLines(String prefix, RunResult result) {
        result.warnings().forEach(warning -> err().println("warning: " + prefix + warning));
        for (RunResult.Output output : json ? List.<RunResult.Output>of() : result.outputs()) {
            String rows = ": " + counted(output.rows(), "row");
            if (output.destination() != null) {
                out().println(prefix + (dryRun ? "would write " : "wrote ") + output.destination() + rows);
            }
            if (output.datasetId() != null) {
                out().println(prefix
                        + (dryRun
                                ? "would register " + output.datasetId()
                                : "registered " + output.datasetId() + "@" + output.datasetVersion())
                        + rows);
            }
        }
    }

    /** The keys of a single run, gathered from all, and each run under {@code runs}. */
    private Map<String, @Nullable Object> toMap(SeriesResult series) {
        List<Map<String, @Nullable Object>> runs =
                series.runs().stream().map(this::toMap).toList();
        Map<String, @Nullable Object> map = toMap(null, List.of());
        map.put("status", series.succeeded() ? "succeeded" : "failed");
        for (String key : List.of("outputs", "warnings", "errors")) {
            map.put(
                    key,
                    runs.stream()
                            .flatMap(run -> ((List<?>) requireNonNull(run.get(key))).stream())
                            .toList());
        }
        map.put("runs", runs);
        return map;
    }

    private Map<String, @Nullable Object> toMap(SeriesResult.Entry entry) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("project", entry.project());
        map.put("period", entry.period());
        map.putAll(toMap(
                entry.result(),
                entry.failure() == null ? List.of() : entry.failure().faults()));
        if (entry.result() == null) {
            map.put("status", entry.failure() == null ? "skipped" : "failed");
        }
        return map;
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
        map.put("dataset_id", output.datasetId());
        map.put("dataset_version", output.datasetVersion());
        return map;
    }
}
