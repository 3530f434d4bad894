package dev.daybook;

import java.util.List;

/**
 * What a run did.
 *
 * @param outputs those that were published, or in a dry run would have been, in operation order
 */
public record RunResult(String runId, Status status, List<Output> outputs, List<String> warnings) {
    public RunResult {
        outputs = List.copyOf(outputs);
        warnings = List.copyOf(warnings);
    }

    /** How a run ended. */
    public enum Status {
        SUCCEEDED,
        FAILED
    }

    /** One output operation's file. */
    public record Output(int operation, String destination, long rows, List<String> columns) {}
}
