package dev.daybook.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The histories of the rows that meet a condition, in row order.
 *
 * @param runId the recorded run that was replayed, if one was
 * @param more whether further rows meet the condition
 * @param notes what to keep in mind in reading it
 */
public record Trace(
        String project,
        @Nullable String period,
        @Nullable String runId,
        List<History> rows,
        boolean more,
        List<String> notes) {}
