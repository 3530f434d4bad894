package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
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

/** Turns a reference to a dataset into its rows for the run: a scan, the period filter, and the system columns. */
final class DatasetLowering {
    private final Session session;
    private final Workspace workspace;
    private final SourceCatalog catalog;
    private final PeriodConditions conditions;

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

    /** Empty after noting why the dataset cannot be read. */
    Optional<Loaded> load(DatasetReference reference, Site site) {
        return session.checks().attempt(() -> load(reference, workspace.dataset(reference), site));
    }

    private Loaded load(DatasetReference reference, Dataset dataset, Site site) {
        List<Period> periods = periods(dataset, site);
        SourceTable table = catalog.open(dataset, periods);
        RelNode scan = session.algebra().scan(table, site);
        Map<String, RexNode> slices = new LinkedHashMap<>();
        RexNode inRun = session.expressions().bool(true);
        RexNode period = session.runPeriod();
        if (dataset.temporalMode() == TemporalMode.PERIOD) {
            RexNode column = stored(scan, dataset.periodColumn()).orElseThrow();
            periods.forEach(each -> slices.put("for " + each, conditions.within(column, List.of(each))));
            inRun = conditions.within(column, periods);
            period = conditions.identify(column, periods);
        } else {
            String when = "";
            if (dataset.temporalMode() == TemporalMode.BITEMPORAL) {
                LocalDate day = asOf(reference, dataset, site);
                when = "in force on " + day;
                inRun = conditions.inForce(
                        stored(scan, PeriodConditions.VALID_FROM).orElseThrow(),
                        stored(scan, PeriodConditions.VALID_TO).orElseThrow(),
                        day);
            }
            slices.put(when, inRun);
            if (!periods.isEmpty()) {
                period = stored(scan, SystemColumn.PERIOD.columnName())
                        .map(own -> conditions.ownOrRun(own, periods.get(0)))
                        .orElse(period);
            }
        }
        Rows rows = withSystemColumns(session.algebra().filter(scan, inRun), table, site.operation(), period);
        return new Loaded(
                rows,
                site,
                dataset,
                workspace.periodScheme(dataset, session.run().period()),
                table,
                slices);
    }

    private List<Period> periods(Dataset dataset, Site site) {
        Period run = session.run().period();
        if (dataset.temporalMode() != TemporalMode.PERIOD) {
            return Stream.ofNullable(run).toList();
        }
        return divide(dataset, requirePeriod(dataset, site), site);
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

    private LocalDate asOf(DatasetReference reference, Dataset dataset, Site site) {
        if (reference.asOf() == AsOf.PERIOD_END) {
            return requirePeriod(dataset, site).lastDay();
        }
        LocalDate given = session.run().asOf();
        return given != null ? given : requirePeriod(dataset, site).start();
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
            if (SystemColumn.named(column.name()).isEmpty()) {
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
