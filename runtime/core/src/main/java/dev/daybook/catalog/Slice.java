package dev.daybook.catalog;

import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.source.FoundFile;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one output of one run registered: a Parquet file that never changes.
 *
 * @param period the run's; null for a snapshot
 * @param columns as the file has them
 * @param includesDeleted whether the output kept deleted rows
 */
public record Slice(
        String runId,
        int operation,
        @Nullable Period period,
        List<RegisteredColumn> columns,
        long rows,
        boolean includesDeleted) {
    public Slice {

        columns = List.copyOf(columns);
    }

    /** The file's path from the workspace. */
    public String file() {
        return file(runId, operation);
    }

    /** Only a UUID and a number go into the path, even from a catalog that was made elsewhere. */
    public static String file(String runId, int operation) {
        return StateFolder.DATA + "/" + UUID.fromString(runId) + "-" + operation + ".parquet";
    }

    /** Whether it has a day in the range, which leaves out its end. A snapshot has all days, and so has a null range. */
    public boolean overlaps(@Nullable LocalDate start, @Nullable LocalDate end) {
        return period == null
                || start == null
                || end == null
                || (period.start().isBefore(end) && start.isBefore(period.end()));
    }

    /** The file, with the period to supply where it has none of its own. */
    public FoundFile foundIn(Path workspace) {
        String identifier = period == null ? null : period.identifier();
        return new FoundFile(
                workspace.resolve(file()),
                file(),
                Map.of(),
                Collections.singletonMap(SourceTable.SLICE.name(), identifier),
                List.of(),
                identifier,
                period == null
                        ? new PeriodScheme(Calendars.GREGORIAN_ONLY, null, PeriodLevel.MONTH)
                        : new PeriodScheme(new Calendars(List.of(period.calendar())), null, period.level()),
                null);
    }

    public Slice withRows(long count) {
        return new Slice(runId, operation, period, columns, count, includesDeleted);
    }
}
