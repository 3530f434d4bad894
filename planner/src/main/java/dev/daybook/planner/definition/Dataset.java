package dev.daybook.planner.definition;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.PeriodLevel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a declared table.
 *
 * @param calendarId null when its periods are those of each run's calendar
 * @param columns empty when the schema is the files'
 * @param options how to read its files; a resolver rule's options win over these
 */
public record Dataset(
        Text id,
        int version,
        boolean active,
        TemporalMode temporalMode,
        PeriodLevel periodLevel,
        String periodColumn,
        @Nullable Text calendarId,
        @Nullable Text resolverId,
        List<String> naturalKeyColumns,
        List<DeclaredColumn> columns,
        Map<String, String> options,
        String description) {
    /** What places the rows of a registered dataset in time. */
    public static final String SLICE_COLUMN = "$slice";

    public Dataset {
        naturalKeyColumns = List.copyOf(naturalKeyColumns);
        columns = List.copyOf(columns);
        options = ImmutableMap.copyOf(options);
    }

    /** Describes a registered dataset whose slices have this level, or with null a snapshot. */
    public static Dataset registered(Text id, int version, @Nullable PeriodLevel level, @Nullable Text calendarId) {
        return new Dataset(
                id,
                version,
                true,
                level == null ? TemporalMode.SNAPSHOT : TemporalMode.PERIOD,
                level == null ? PeriodLevel.MONTH : level,
                SLICE_COLUMN,
                calendarId,
                null,
                List.of(),
                List.of(),
                Map.of(),
                "");
    }

    public boolean isRegistered() {
        return periodColumn.equals(SLICE_COLUMN);
    }
}
