package dev.daybook.catalog;

import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A version of a registered dataset. It never changes, and is active for as long as it exists.
 *
 * @param id a UUID of this version alone
 * @param project the one that the name belongs to
 * @param runId the run that made it
 * @param columns its output's, widened to hold the carried slices too
 * @param slices in order of time
 */
public record DatasetVersion(
        String id,
        String name,
        int version,
        String project,
        String runId,
        Instant createdAt,
        List<RegisteredColumn> columns,
        List<Slice> slices) {
    /** How a version is named, as in {@code closed@2}. The groups are the dataset and the number. */
    public static final Pattern LABEL = Pattern.compile("(.+)@(\\d{1,9})");

    private static final RegisteredColumn PERIOD =
            new RegisteredColumn(SystemColumn.PERIOD.columnName(), ColumnType.STRING, "");

    public DatasetVersion {
        columns = List.copyOf(columns);
        slices = List.copyOf(slices);
    }

    /** Its columns, and {@code _period} after them if it is not among them. */
    public List<RegisteredColumn> queryableColumns() {
        return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(PERIOD.name()))
                ? columns
                : Stream.concat(columns.stream(), Stream.of(PERIOD)).toList();
    }

    /** The level of its slices; null for a snapshot. */
    public @Nullable PeriodLevel periodLevel() {
        Period first = slices.isEmpty() ? null : slices.get(0).period();
        return first == null ? null : first.level();
    }

    public long rows() {
        return slices.stream().mapToLong(Slice::rows).sum();
    }
}
