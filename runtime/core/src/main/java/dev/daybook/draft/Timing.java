package dev.daybook.draft;

import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.period.PeriodLevel;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a dataset's rows are placed in time.
 *
 * @param column null unless the mode is {@code PERIOD}
 */
record Timing(TemporalMode mode, @Nullable DraftColumn column) {
    /** A date makes periods only if it looks like a booking date: a list of accounts with opening dates is a snapshot. */
    static Timing of(Survey survey) {
        List<DraftColumn> columns =
                survey.columns().stream().filter(survey::isInEveryFile).toList();
        List<String> names = columns.stream().map(DraftColumn::name).toList();
        if (names.containsAll(List.of(PeriodConditions.VALID_FROM, PeriodConditions.VALID_TO))) {
            return new Timing(TemporalMode.BITEMPORAL, null);
        }
        List<DraftColumn> dated =
                columns.stream().filter(DraftColumn::isAlwaysDated).toList();
        boolean hasMoney =
                columns.stream().anyMatch(column -> column.type().isNumeric() && Naming.isMoney(column.name()));
        return Stream.of(
                        columns.stream().filter(DraftColumn::isPeriodColumn),
                        // An account such as 2000 would pass for a year.
                        columns.stream()
                                .filter(column -> column.periodLevel()
                                        .filter(level -> level != PeriodLevel.YEAR)
                                        .isPresent()),
                        dated.stream().filter(column -> Naming.isBookingDate(column.name())),
                        dated.stream()
                                .filter(column -> hasMoney && column.name().matches(".*_date") && dated.size() == 1))
                .flatMap(Function.identity())
                .findFirst()
                .map(column -> new Timing(TemporalMode.PERIOD, column))
                .orElseGet(() -> new Timing(TemporalMode.SNAPSHOT, null));
    }

    PeriodLevel level() {
        return column == null ? PeriodLevel.MONTH : column.periodLevel().orElse(PeriodLevel.MONTH);
    }

    /** Whether the mode reads this column without its being declared. */
    boolean implies(DraftColumn candidate) {
        return candidate.name().startsWith("_") && (mode == TemporalMode.BITEMPORAL || candidate.isPeriodColumn());
    }

    String explanation() {
        if (column != null) {
            return "a run reads the rows whose " + column.name() + " is in its period";
        }
        return mode == TemporalMode.BITEMPORAL
                ? "a run reads the rows that are valid on one day"
                : "every run reads all rows; for rows that belong to periods, set temporal_mode and period_column";
    }
}
