package dev.daybook.trace;

import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Which rows to trace. Each method that sets something returns a changed copy.
 *
 * @param where a condition, which a row may meet at any point of its history
 * @param runId a recorded run to replay, or the start of its id; null for today's definitions and data
 * @param limit the most rows to trace
 * @param sources the most rows to trace of those that make up a summary row
 */
public record TraceRequest(
        RunRequest run, String where, @Nullable String runId, int limit, int sources) {
    public static final int DEFAULT_LIMIT = 20;
    public static final int DEFAULT_SOURCES = 5;

    public TraceRequest {
        if (limit < 1 || sources < 0) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            limit < 1 ? "--limit must be at least 1" : "--sources cannot be negative")
                    .toException();
        }
    }

    /** The period may be null if every dataset of the project is a snapshot, or if a recorded run is replayed. */
    public static TraceRequest of(String project, @Nullable String period, String where) {
        return new TraceRequest(RunRequest.of(project, period), where, null, DEFAULT_LIMIT, DEFAULT_SOURCES);
    }

    public TraceRequest withRunId(@Nullable String id) {
        return new TraceRequest(run, where, id, limit, sources);
    }

    public TraceRequest withLimit(int rows) {
        return new TraceRequest(run, where, runId, rows, sources);
    }

    public TraceRequest withSources(int rows) {
        return new TraceRequest(run, where, runId, limit, rows);
    }
}
