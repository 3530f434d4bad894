package dev.daybook;

import dev.daybook.catalog.DatasetVersion;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    public RunResult withWarning(String warning) {
        return new RunResult(
                runId,
                status,
                outputs,
                Stream.concat(warnings.stream(), Stream.of(warning)).toList());
    }

    /**
     * What one output operation wrote.
     *
     * @param destination null if it only registers
     * @param datasetId the name under which it was registered, as a reference's {@code dataset_id} takes it
     * @param datasetVersion null in a dry run, as is {@code versionId}
     */
    public record Output(
            int operation,
            @Nullable String destination,
            long rows,
            List<String> columns,
            @Nullable String datasetId,
            @Nullable Integer datasetVersion,
            @Nullable String versionId) {
        public Output registeredAs(@Nullable String name, @Nullable DatasetVersion version) {
            return version == null
                    ? new Output(operation, destination, rows, columns, name, null, null)
                    : new Output(operation, destination, rows, columns, name, version.version(), version.id());
        }
    }
}
