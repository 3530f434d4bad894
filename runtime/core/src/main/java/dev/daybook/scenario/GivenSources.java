package dev.daybook.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Scenario;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.planner.type.Values;
import dev.daybook.run.Previews;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The datasets as a scenario gives them. */
final class GivenSources implements SourceCatalog {
    private static final LocalDate ALWAYS = LocalDate.of(1, 1, 1);

    private final Scenario scenario;
    private final Previews.Sources real;
    private final Workspace workspace;
    private final @Nullable Period period;
    private final Expressions expressions;
    private final Faults faults;

    /** What is wrong with the scenario itself also goes to {@code faults}, so that it cannot pass for the project's error. */
    GivenSources(
            Scenario scenario,
            Previews.Sources real,
            Workspace workspace,
            @Nullable Period period,
            Expressions expressions,
            Faults faults) {
        this.scenario = scenario;
        this.real = real;
        this.workspace = workspace;
        this.period = period;
        this.expressions = expressions;
        this.faults = faults;
    }

    private Scenario.Given given(Text id) {
        return requireNonNull(scenario.given().get(id.value()));
    }

    @Override
    public Optional<Dataset> registered(DatasetReference reference, @Nullable Period anchor) {
        return given(reference.datasetId()).rows() == null
                ? real.actual().registered(reference, anchor)
                : real.shapes().registered(reference, anchor);
    }

    @Override
    public SourceTable open(Dataset dataset, List<Period> periods) {
        List<Scenario.Row> rows = given(dataset.id()).rows();
        try {
            return rows == null ? real.actual().open(dataset, periods) : inline(dataset, rows);
        } catch (DaybookException e) {
            faults.addAll(e.faults());
            throw e;
        }
    }

    private SourceTable inline(Dataset dataset, List<Scenario.Row> rows) {
        List<Column> columns =
                new ArrayList<>(real.shapes().open(dataset, List.of()).columns());
        columns.remove(SourceTable.POSITION);
        for (Scenario.Cell cell : Cells.named(rows)) {
            SystemColumn.named(cell.column())
                    .filter(system -> Column.indexOf(columns, cell.column()) < 0)
                    .ifPresent(system -> columns.add(system.column()));
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (Scenario.Row row : rows) {
            List<@Nullable Object> own = Cells.values(scenario, row, columns, "dataset \"" + dataset.id() + "\"");
            placeInTime(dataset, columns, own);
            values.add(own);
        }
        return new InlineTable(dataset.id().value(), columns, values, expressions);
    }

    /** A row that does not say when it holds is in the scenario's period. */
    private void placeInTime(Dataset dataset, List<Column> columns, List<@Nullable Object> row) {
        if (dataset.temporalMode() == TemporalMode.BITEMPORAL) {
            fill(row, columns, PeriodConditions.VALID_FROM, ALWAYS.toString(), ALWAYS);
        } else if (dataset.temporalMode() == TemporalMode.PERIOD && period != null) {
            PeriodScheme scheme = workspace.periodScheme(dataset, period);
            Object stated =
                    dataset.isRegistered() ? row.get(Column.indexOf(columns, SystemColumn.PERIOD.columnName())) : null;
            String identifier = stated != null
                    ? stated.toString()
                    : scheme.containing(period.start()).orElse(period).identifier();
            Object value = fill(row, columns, dataset.periodColumn(), identifier, period.start());
            if (value instanceof String text && scheme.named(text).isEmpty()) {
                throw scenario.site(
                                dataset.id().value(), text, given(dataset.id()).location())
                        .fault(ErrorCode.INVALID_PERIOD, "gives a row the period " + Values.quote(text))
                        .withHint(scheme.hint(text))
                        .toException();
            }
        }
    }

    private static Object fill(
            List<@Nullable Object> row, List<Column> columns, String name, String asText, LocalDate asDay) {
        int index = Column.indexOf(columns, name);
        ColumnType type = columns.get(index).type();
        Object value = requireNonNullElse(
                row.get(index),
                type.equals(ColumnType.STRING) ? asText : Conversions.lossless(asDay, ColumnType.DATE, type));
        row.set(index, value);
        return value;
    }
}
