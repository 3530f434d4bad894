package dev.daybook.cli;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say which run is meant. */
final class RunOptions {
    @Parameters(paramLabel = "PROJECT", arity = "0..1", description = "The project's id.")
    private @Nullable String project;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            description = "As in 2026-01, 2026-Q1 or 2026. Not needed if every dataset is a snapshot.")
    private @Nullable String period;

    @Option(
            names = "--as-of",
            paramLabel = "DAY",
            description = "Read bitemporal datasets as of this day, as in 2026-01-20.")
    private @Nullable LocalDate asOf;

    @Option(names = "--allow-empty", description = "Run even if the input has no rows in the period.")
    private boolean allowEmpty;

    @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
    private @Nullable Integer threads;

    RunRequest request() {
        return request(false);
    }

    RunRequest request(boolean all) {
        if (all != (project == null)) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            all ? "give either a PROJECT or --all, not both" : "Missing required parameter: 'PROJECT'")
                    .toException();
        }
        RunRequest request = (project == null ? RunRequest.ofAll(period) : RunRequest.of(project, period))
                .withAsOf(asOf)
                .withAllowEmpty(allowEmpty);
        if (threads != null && (threads < 1 || threads > RunRequest.MAX_THREADS)) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--threads must be from 1 to " + RunRequest.MAX_THREADS)
                    .toException();
        }
        return threads == null ? request : request.withThreads(threads);
    }
}
