package dev.daybook.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.daybook.Daybook;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunRecord;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List the recorded runs, the latest last.")
final class RunsCommand extends Subcommand {
    @Parameters(paramLabel = "PROJECT", arity = "0..1", description = "Only this project's.")
    private @Nullable String project;

    @Option(names = "--last", paramLabel = "N", description = "Only the last N.")
    private int last = Integer.MAX_VALUE;

    @Option(names = "--json", description = "Print them as JSON, with their definitions, inputs and outputs.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (last < 1) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--last must be at least 1").toException();
        }
        try (Daybook daybook = main().open();
                CatalogSnapshot catalog = daybook.catalog()) {
            List<RunRecord> all = catalog.runs().stream()
                    .filter(run -> project == null || run.project().equals(project))
                    .toList();
            List<RunRecord> runs = all.subList(Math.max(0, all.size() - last), all.size());
            Map<String, RunDetails> details =
                    catalog.details(runs.stream().map(RunRecord::id).toList());
            if (json) {
                printJson(runs.stream()
                        .map(run -> toMap(run, requireNonNull(details.get(run.id()))))
                        .toList());
            } else if (runs.isEmpty()) {
                out().println("No run is recorded.");
            } else {
                Listing listing = new Listing("run", "started", "project", "period", "status", "result");
                runs.forEach(run -> listing.add(
                        run.id(),
                        run.startedAt(),
                        run.project(),
                        run.period(),
                        run.status(),
                        result(run, requireNonNull(details.get(run.id())))));
                listing.print(out());
            }
            return 0;
        }
    }

    private static String result(RunRecord run, RunDetails details) {
        Stream<String> published = details.outputs().stream()
                .filter(output -> output.rows() != null)
                .flatMap(output -> Stream.of(
                        output.destination(),
                        output.version() == null ? null : output.dataset() + "@" + output.version()))
                .filter(Objects::nonNull);
        Stream<String> code =
                Stream.ofNullable(run.error()).map(error -> error.substring(0, Math.max(0, error.indexOf(':'))));
        return Stream.concat(published, code).collect(joining(", "));
    }

    private static Map<String, @Nullable Object> toMap(RunRecord run, RunDetails details) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("run_id", run.id());
        map.put("project", run.project());
        map.put("period", run.period());
        map.put("as_of", Objects.toString(run.asOf(), null));
        map.put("status", run.status().toString());
        map.put("started_at", run.startedAt().toString());
        map.put("finished_at", Objects.toString(run.finishedAt(), null));
        map.put("error", run.error());
        map.put(
                "definitions",
                details.definitions().stream()
                        .map(each -> ImmutableMap.of(
                                "kind",
                                each.kind(),
                                "id",
                                each.id(),
                                "location",
                                each.location().toString(),
                                "text",
                                each.text()))
                        .toList());
        map.put("inputs", details.inputs().stream().map(RunsCommand::toMap).toList());
        map.put(
                "outputs",
                details.outputs().stream()
                        .filter(output -> output.rows() != null)
                        .map(RunsCommand::toMap)
                        .toList());
        return map;
    }

    private static Map<String, @Nullable Object> toMap(RunDetails.Input input) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("operation", input.operation());
        map.put("dataset_id", input.dataset());
        map.put("dataset_version", input.version());
        map.put("registered", input.registered());
        map.put(
                "files",
                input.files().stream()
                        .map(file -> ImmutableMap.of(
                                "path",
                                file.path(),
                                "size",
                                file.size(),
                                "modified_at",
                                file.modifiedAt().toString()))
                        .toList());
        return map;
    }

    private static Map<String, @Nullable Object> toMap(RunDetails.Written output) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("operation", output.operation());
        map.put("destination", output.destination());
        map.put("rows", output.rows());
        map.put("dataset_id", output.version() == null ? null : output.dataset());
        map.put("dataset_version", output.version());
        return map;
    }
}
