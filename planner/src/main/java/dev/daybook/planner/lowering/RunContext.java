package dev.daybook.planner.lowering;

import dev.daybook.planner.period.Period;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two runs of a project.
 *
 * @param asOf replaces the day on which bitemporal datasets are read
 * @param startedAt in UTC
 * @param rowIdPrefix the random half of each generated {@code _row_id}
 */
public record RunContext(@Nullable Period period, @Nullable LocalDate asOf, LocalDateTime startedAt, long rowIdPrefix) {
    public RunContext {
        startedAt = startedAt.truncatedTo(ChronoUnit.MICROS);
    }
}
