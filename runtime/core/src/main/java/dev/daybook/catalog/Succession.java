package dev.daybook.catalog;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rules by which one version of a dataset follows another. */
public final class Succession {
    private static final String REFRESH =
            "--full-refresh drops the other periods, and starts again from those that it runs.";

    private Succession() {}

    /**
     * The version that comes of adding slices to a dataset, in order. It is not stored.
     *
     * @param refresh whether the slices of the previous version are dropped
     * @throws DaybookException if the name is another project's, or the other slices cannot be carried
     */
    public static DatasetVersion next(@Nullable DatasetVersion previous, List<Registration> added, boolean refresh) {
        Registration last = added.get(added.size() - 1);
        List<Slice> slices = new ArrayList<>();
        if (previous != null && !refresh) {
            checkOwner(previous, last.project());
            slices.addAll(previous.slices());
        }
        for (Registration each : added) {
            slices.removeIf(carried -> isSame(carried.period(), each.slice().period()));
            slices.forEach(carried ->
                    checkPeriods(last.name(), carried.period(), each.slice().period()));
            slices.add(each.slice());
        }
        slices.sort(Comparator.comparing(
                slice -> Optional.ofNullable(slice.period()).map(Period::start).orElse(LocalDate.MIN)));
        return new DatasetVersion(
                UUID.randomUUID().toString(),
                last.name(),
                previous == null ? 1 : previous.version() + 1,
                last.project(),
                last.slice().runId(),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                columns(last.name(), last.slice().columns(), slices),
                slices);
    }

    public static void checkOwner(DatasetVersion previous, String project) {
        if (!previous.project().equals(project)) {
            throw Fault.of(
                            ErrorCode.INVALID_DEFINITION,
                            "the dataset \"" + previous.name() + "\" belongs to project \"" + previous.project() + "\"")
                    .withHint(
                            "Choose another name. Once that project no longer registers it, --full-refresh takes it over.")
                    .toException();
        }
    }

    /** SQL matches names in any case, and could not tell two such datasets apart. */
    public static void checkName(String name, Set<String> registered) {
        for (String other : registered) {
            if (other.equalsIgnoreCase(name) && !other.equals(name)) {
                throw Fault.of(
                                ErrorCode.INVALID_DEFINITION,
                                "\"" + name + "\" differs only in case from the registered dataset \"" + other + "\"")
                        .toException();
            }
        }
    }

    /** An output's columns, each widened to hold what the slices have under its name. */
    public static List<RegisteredColumn> columns(String name, List<RegisteredColumn> own, List<Slice> slices) {
        Map<String, RegisteredColumn> columns = new LinkedHashMap<>();
        own.forEach(column -> columns.put(Column.key(column.name()), column));
        Faults faults = new Faults();
        Set<String> reported = new HashSet<>();
        for (Slice slice : slices) {
            if (slice.includesDeleted()
                    && !columns.containsKey(SystemColumn.DELETED.columnName())
                    && reported.add("")) {
                faults.add(Fault.of(
                                ErrorCode.INVALID_DEFINITION,
                                "\"" + name + "\" holds deleted rows for " + slice.period()
                                        + ", which would count as active without the column _deleted")
                        .withHint("Keep _deleted among the columns. " + REFRESH));
            }
            for (RegisteredColumn stored : slice.columns()) {
                String key = Column.key(stored.name());
                RegisteredColumn shown = columns.get(key);
                if (shown == null || shown.type().equals(stored.type())) {
                    continue;
                }
                Optional<ColumnType> wider = Conversions.widen(shown.type(), stored.type());
                if (wider.isPresent()) {
                    columns.put(key, new RegisteredColumn(shown.name(), wider.get(), shown.description()));
                } else if (reported.add(key)) {
                    faults.add(Fault.of(
                                    ErrorCode.TYPE_MISMATCH,
                                    "column \"" + shown.name() + "\" is now " + shown.type() + ", but \"" + name
                                            + "\" holds it as " + stored.type() + " for " + slice.period()
                                            + ", and no type holds both")
                            .withHint("Give it the old type, or another name. " + REFRESH));
                }
            }
        }
        faults.throwIfAny();
        return List.copyOf(columns.values());
    }

    private static boolean isSame(@Nullable Period one, @Nullable Period other) {
        return one == null ? other == null : (other != null && one.isSameAs(other));
    }

    private static void checkPeriods(String name, @Nullable Period carried, @Nullable Period added) {
        boolean fits = carried != null
                && added != null
                && carried.level() == added.level()
                && !(carried.start().isBefore(added.end()) && added.start().isBefore(carried.end()));
        if (!fits) {
            throw Fault.of(
                            ErrorCode.INVALID_PERIOD,
                            "\"" + name + "\" holds " + describe(carried) + ", which cannot be kept beside "
                                    + describe(added))
                    .withHint("Run it for periods like those that it holds. " + REFRESH)
                    .toException();
        }
    }

    private static String describe(@Nullable Period period) {
        return period == null ? "a snapshot" : "the " + period.level() + " " + period;
    }
}
