package dev.daybook.planner.lowering;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.PeriodWindow;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Expectation;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns a reference to a dataset into its rows for the run: a scan, the period filter, and the system columns. */
final class DatasetLowering {
    private final Session session;
    private final Workspace workspace;
    private final SourceCatalog catalog;
    private final PeriodConditions conditions;
    private final List<DatasetRead> reads = new ArrayList<>();
    private final List<Expectation> previousPeriods = new ArrayList<>();

    /**
     * A dataset's rows in the run, deleted ones included.
     *
     * @param slices for each of its periods in the run, as messages put it, the condition on the table that picks it
     */
    record Loaded(
            Rows rows,
            Site site,
            Dataset dataset,
            PeriodScheme scheme,
            SourceTable table,
            Map<String, RexNode> slices) {
        /** Each row's position in the table, which follows the columns. */
        RexNode position() {
            return Algebra.field(rows.node(), rows.columns().size());
        }

        List<Expectation> expectations(boolean mandatory) {
            return slices.entrySet().stream()
                    .map(slice -> new Expectation(
                            site,
                            dataset,
                            scheme,
                            table,
                            slice.getKey(),
                            slice.getValue(),
                            mandatory && dataset.temporalMode() != TemporalMode.SNAPSHOT))
                    .toList();
        }
    }

    DatasetLowering(Session session, Workspace workspace, SourceCatalog catalog) {
        this.session = session;
        this.workspace = workspace;
        this.catalog = catalog;
        this.conditions = new PeriodConditions(session.expressions(), workspace.calendars());
    }

    List<DatasetRead> reads() {
        return reads;
    }

    /** That the previous period has rows, wherever one is read: a missing one would silently restart a balance. */
    List<Expectation> previousPeriods() {
        return previousPeriods;
    }

    /** Empty after noting why the dataset cannot be read. */
    Optional<Loaded> load(DatasetReference reference, Site site) {
        return session.checks().attempt(() -> {
            Period anchor = anchor(reference, site);
            Dataset dataset = catalog.registered(reference, anchor).orElseGet(() -> workspace.dataset(reference));
            Loaded loaded = dataset.temporalMode() == TemporalMode.PERIOD
                    ? loadPeriods(reference, dataset, anchor, site)
                    : loadWhole(reference, dataset, anchor, site);
            boolean previous = reference.window() == PeriodWindow.PREVIOUS;
            if (previous && !reference.allowEmpty()) {
                previousPeriods.addAll(loaded.expectations(true));
            }
            return previous || reference.allowEmpty()
                    ? new Loaded(loaded.rows(), site, dataset, loaded.scheme(), loaded.table(), Map.of())
                    : loaded;
        });
    }

    /** The run's period, or the one before it; null if the run has none, or its calendar no earlier one. */
    private @Nullable Period anchor(DatasetReference reference, Site site) {
        Period run = session.run().period();
        if (run == null
                && (reference.window() == PeriodWindow.PREVIOUS || reference.window() == PeriodWindow.YEAR_TO_DATE)) {
            throw site.fault(
                            ErrorCode.INVALID_PERIOD,
                            "reads other periods of \"" + reference.datasetId() + "\" in a run with no period")
                    .withHint("Give one, as in --period 2026-01.")
                    .toException();
        }
        return run != null && reference.window() == PeriodWindow.PREVIOUS
                ? run.calendar().previous(run).orElse(null)
                : run;
    }

    private Loaded loadPeriods(DatasetReference reference, Dataset dataset, @Nullable Period anchor, Site site) {
        PeriodWindow window = reference.window();
        List<Period> periods = switch (window) {
            case CURRENT -> divide(dataset, requirePeriod(dataset, site), site);
            case PREVIOUS -> anchor == null ? List.of() : divide(dataset, anchor, site);
            case YEAR_TO_DATE ->
                divide(dataset, requireNonNull(anchor).calendar().yearToDate(anchor), site);
            case ALL -> List.of();
        };
        boolean mayLackFiles = window == PeriodWindow.PREVIOUS || reference.allowEmpty();
        List<Period> present = periods.stream()
                .filter(each -> !mayLackFiles || hasFiles(dataset, each))
                .toList();
        // With none present, the other periods' files still tell the columns.
        SourceTable table = catalog.open(dataset, present);
        RelNode scan = session.algebra().scan(table, site);
        RexNode column = stored(scan, dataset.periodColumn()).orElseThrow();
        RexNode never = session.expressions().bool(false);
        RexNode wanted = present.isEmpty()
                ? session.expressions().bool(window == PeriodWindow.ALL)
                : conditions.within(column, present);
        Map<String, RexNode> slices = new LinkedHashMap<>();
        periods.forEach(each ->
                slices.put("for " + each, present.contains(each) ? conditions.within(column, List.of(each)) : never));
        if (periods.isEmpty()) {
            slices.put(
                    window == PeriodWindow.ALL ? "" : "before " + session.run().period(), wanted);
        }
        RexNode period;
        if (dataset.isRegistered()) {
            period = ownOrRun(stored(scan, SystemColumn.PERIOD.columnName()), window);
        } else {
            period = window == PeriodWindow.CURRENT
                    ? conditions.identify(column, periods)
                    : periodOf(column, dataset, window);
        }
        return loaded(
                new DatasetRead(site.operation(), reference, dataset, periods, table),
                session.algebra().filter(scan, wanted),
                period,
                slices,
                site);
    }

    private boolean hasFiles(Dataset dataset, Period period) {
        try {
            catalog.open(dataset, List.of(period));
            return true;
        } catch (DaybookException e) {
            if (e.faults().stream().allMatch(fault -> fault.code() == ErrorCode.SOURCE_NOT_FOUND)) {
                return false;
            }
            throw e;
        }
    }

    /** The {@code _period} of rows that may lie outside the run's period. */
    private RexNode periodOf(RexNode column, Dataset dataset, PeriodWindow window) {
        Period run = session.run().period();
        if (Expressions.typeOf(column).equals(ColumnType.STRING)) {
            return ownOrRun(Optional.of(column), window);
        }
        List<Period> inside =
                run == null ? List.of() : workspace.periodScheme(dataset, run).divide(run);
        return inside.isEmpty()
                ? session.runPeriod()
                : session.expressions()
                        .caseWhen(
                                conditions.within(column, inside),
                                conditions.identify(column, inside),
                                session.runPeriod());
    }

    private RexNode ownOrRun(Optional<RexNode> own, PeriodWindow window) {
        Period run = session.run().period();
        if (run == null) {
            return own.filter(column -> window == PeriodWindow.ALL).orElse(session.runPeriod());
        }
        return own.map(column -> conditions.ownOrRun(column, run)).orElse(session.runPeriod());
    }

    /** A snapshot or a bitemporal dataset. */
    private Loaded loadWhole(DatasetReference reference, Dataset dataset, @Nullable Period anchor, Site site) {
        boolean bitemporal = dataset.temporalMode() == TemporalMode.BITEMPORAL;
        if (bitemporal && (reference.window() == PeriodWindow.YEAR_TO_DATE || reference.window() == PeriodWindow.ALL)) {
            throw site.fault(
                            ErrorCode.INVALID_DEFINITION,
                            "reads several periods of \"" + dataset.id()
                                    + "\", which is bitemporal and is read as of one day")
                    .withHint("Use \"period: previous\" or \"as_of\" to move that day.")
                    .toException();
        }
        List<Period> periods = Stream.ofNullable(anchor).toList();
        SourceTable table = catalog.open(dataset, periods);
        RelNode scan = session.algebra().scan(table, site);
        String when = "";
        RexNode wanted = session.expressions().bool(true);
        if (anchor == null && reference.window() == PeriodWindow.PREVIOUS) {
            when = "before " + session.run().period();
            wanted = session.expressions().bool(false);
        } else if (bitemporal) {
            LocalDate day = asOf(reference, anchor, dataset, site);
            when = "in force on " + day;
            wanted = conditions.inForce(
                    stored(scan, PeriodConditions.VALID_FROM).orElseThrow(),
                    stored(scan, PeriodConditions.VALID_TO).orElseThrow(),
                    day);
        }
        RexNode period = ownOrRun(stored(scan, SystemColumn.PERIOD.columnName()), reference.window());
        return loaded(
                new DatasetRead(site.operation(), reference, dataset, periods, table),
                session.algebra().filter(scan, wanted),
                period,
                Map.of(when, wanted),
                site);
    }

    private Loaded loaded(DatasetRead read, RelNode stored, RexNode period, Map<String, RexNode> slices, Site site) {
        reads.add(read);
        return new Loaded(
                session.witness()
                        .loaded(read, withSystemColumns(stored, read.table(), site.operation(), period), session),
                site,
                read.dataset(),
                workspace.periodScheme(read.dataset(), session.run().period()),
                read.table(),
                slices);
    }

    /** The dataset's periods that make up a stretch of time. */
    private List<Period> divide(Dataset dataset, Period stretch, Site site) {
        PeriodScheme scheme = workspace.periodScheme(dataset, stretch);
        List<Period> periods = scheme.divide(stretch);
        if (!periods.isEmpty()) {
            return periods;
        }
        String kept = "reads \"" + dataset.id() + "\", which is kept by " + dataset.periodLevel();
        Fault fault = stretch.level().isFinerThan(dataset.periodLevel())
                ? site.fault(ErrorCode.INVALID_PERIOD, kept + " and cannot be cut down to " + stretch)
                        .withHint("Run a whole " + dataset.periodLevel() + ".")
                : site.fault(
                                ErrorCode.INVALID_PERIOD,
                                kept + ", but no " + dataset.periodLevel() + "s of calendar \"" + scheme.calendar()
                                        + "\" make up " + stretch + " (" + stretch.start() + " to " + stretch.lastDay()
                                        + ")")
                        .withHint("Run a period that starts and ends where they do.");
        throw fault.toException();
    }

    /** A day that the run names stands for its own period, not for the previous one. */
    private LocalDate asOf(DatasetReference reference, @Nullable Period anchor, Dataset dataset, Site site) {
        LocalDate given = session.run().asOf();
        if (given != null && reference.asOf() == AsOf.PERIOD_START && reference.window() == PeriodWindow.CURRENT) {
            return given;
        }
        Period period = anchor == null ? requirePeriod(dataset, site) : anchor;
        return reference.asOf() == AsOf.PERIOD_END ? period.lastDay() : period.start();
    }

    private Period requirePeriod(Dataset dataset, Site site) {
        Period run = session.run().period();
        if (run == null) {
            throw site.fault(
                            ErrorCode.INVALID_PERIOD,
                            "reads \"" + dataset.id() + "\", which is not a snapshot, in a run with no period")
                    .withHint("Give one, as in --period 2026-01.")
                    .toException();
        }
        return run;
    }

    private Rows withSystemColumns(RelNode stored, SourceTable table, int operation, RexNode period) {
        Expressions expressions = session.expressions();
        List<Column> columns = new ArrayList<>(Rows.systemColumns());
        List<RexNode> values = new ArrayList<>();
        RexNode position = Algebra.field(stored, table.columns().size() - 1);
        for (SystemColumn column : SystemColumn.values()) {
            Optional<RexNode> own = stored(stored, column.columnName());
            values.add(
                    switch (column) {
                        case ROW_ID ->
                            expressions.coalesce(
                                    Stream.concat(own.stream(), Stream.of(session.rowId(operation, position)))
                                            .toList());
                        case SOURCE_DATASET -> session.text(table.name());
                        case OPERATION_SEQ -> session.integer(0);
                        case UPDATED_AT -> own.orElse(session.nullOf(ColumnType.TIMESTAMP));
                        case DELETED -> own.map(expressions::isTrue).orElse(expressions.bool(false));
                        case PERIOD -> period;
                    });
        }
        for (int index = 0; index < table.columns().size(); index++) {
            Column column = table.columns().get(index);
            if (SystemColumn.named(column.name()).isEmpty() && !column.equals(SourceTable.SLICE)) {
                columns.add(column);
                values.add(Algebra.field(stored, index));
            }
        }
        RelNode node = session.algebra().project(stored, values, Column.names(columns));
        return new Rows(session.algebra(), node, columns.subList(0, columns.size() - 1));
    }

    private static Optional<RexNode> stored(RelNode scan, String name) {
        return Optional.ofNullable(scan.getRowType().getField(name, false, false))
                .map(field -> Algebra.field(scan, field.getIndex()));
    }
}
