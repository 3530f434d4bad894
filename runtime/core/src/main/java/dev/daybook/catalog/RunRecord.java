package dev.daybook.catalog;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog knows of a run.
 *
 * @param startedAt to the microsecond, as the run's expressions saw it
 * @param rowIdPrefix the random half of each {@code _row_id} that it generated
 * @param error the message with which it failed
 */
public record RunRecord(
        String id,
        String project,
        @Nullable String period,
        @Nullable LocalDate asOf,
        Instant startedAt,
        long rowIdPrefix,
        Status status,
        @Nullable Instant finishedAt,
        @Nullable String error) {
    /** How far a run has come. */
    public enum Status {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** Its process ended before it did. */
        KILLED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
