package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.AppendColumn;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.Draft;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out the columns of a dataset that is not registered yet, from the project that will register it.
 *
 * <p>A project that rolls a balance forward reads that very dataset. Its columns are then assumed, and the project is
 * lowered again with what that yields. The dataset has no rows, so an assumed type decides no value.
 */
final class Forecast {
    /** An integer comes first because nothing is ever rounded into one unasked. */
    private static final List<ColumnType> GUESSES = List.of(
            ColumnType.INTEGER,
            ColumnType.of(ColumnType.Kind.DECIMAL),
            ColumnType.STRING,
            ColumnType.DATE,
            ColumnType.BOOLEAN,
            ColumnType.TIMESTAMP,
            ColumnType.DOUBLE,
            ColumnType.TIME,
            ColumnType.BINARY);

    private final Planning planning;
    private final Map<String, List<Column>> settled = new HashMap<>();
    /** The datasets being worked out, with what is assumed of them so far. */
    private final Map<String, Optional<List<Column>>> assumed = new HashMap<>();

    private final Set<String> circular = new HashSet<>();
    private final Set<String> doubtfulNames = new TreeSet<>();
    /** A wrong assumption may show only in another project of the circle, so its faults count too. */
    private int faultsUpstream;

    Forecast(Planning planning) {
        this.planning = planning.forAnyPeriod();
    }

    List<Column> columns(Text id, Project owner) {
        String name = id.value();
        if (assumed.containsKey(name)) {
            circular.add(name);
            return assumed.get(name).orElseThrow(() -> unknowable(id, owner));
        }
        if (settled.containsKey(name)) {
            return settled.get(name);
        }
        try {
            Draft draft = draft(name, owner, null);
            if (circular.contains(name)) {
                draft = resolveCircle(name, owner, draft);
            } else if (circular.isEmpty() && draft.faults() > 0) {
                throw unknowable(id, owner);
            }
            if (circular.isEmpty() || (assumed.size() == 1 && draft.faults() == 0)) {
                settled.put(name, draft.columns());
            }
            faultsUpstream += draft.faults();
            return draft.columns();
        } finally {
            assumed.remove(name);
            circular.remove(name);
        }
    }

    private Draft resolveCircle(String name, Project owner, Draft first) {
        List<Column> columns = new ArrayList<>(first.columns());
        int certain = columns.size();
        if (owner.input().datasetId().value().equals(name)) {
            // An input's types do decide values, so none is guessed.
            appendedColumns(owner, first).forEach(column -> addIfNew(columns, column));
            certain = columns.size();
        } else {
            doubtfulNames.forEach(doubtful -> addIfNew(columns, new Column(doubtful, GUESSES.get(0))));
        }
        Draft best = draft(name, owner, columns);
        for (int index = certain; index < columns.size(); index++) {
            for (int guess = 1; guess < GUESSES.size() && best.faults() > 0; guess++) {
                Column kept = columns.set(index, new Column(columns.get(index).name(), GUESSES.get(guess)));
                Draft tried = draft(name, owner, columns);
                if (tried.faults() < best.faults()) {
                    best = tried;
                } else {
                    columns.set(index, kept);
                }
            }
        }
        // With faults left, the assumed columns let the run report those alone.
        return best.faults() > 0
                ? new Draft(columns, best.doubtfulNames(), best.faults(), best.reads())
                : draft(name, owner, best.columns());
    }

    /** The columns that appends bring in under their sources' names. */
    private static List<Column> appendedColumns(Project project, Draft draft) {
        List<Column> columns = new ArrayList<>();
        for (DatasetRead read : draft.reads()) {
            if (read.operation() > 0 && project.operations().get(read.operation() - 1) instanceof Append append) {
                read.table().columns().stream()
                        .filter(column -> brings(append, column))
                        .forEach(columns::add);
            }
        }
        return columns;
    }

    private static boolean brings(Append append, Column column) {
        Predicate<Text> names = text -> text.value().equalsIgnoreCase(column.name());
        if (append.columns() != null) {
            return append.columns().stream()
                            .anyMatch(listed -> listed instanceof AppendColumn.Kept && names.test(listed.name()))
                    && isSourceColumn(append, names);
        }
        return isSourceColumn(append, names)
                && !Set.of(
                                SourceTable.POSITION.name(),
                                SourceTable.SLICE.name(),
                                PeriodConditions.VALID_FROM,
                                PeriodConditions.VALID_TO)
                        .contains(column.name());
    }

    /** An aggregate may share a source column's name, but not its type. */
    private static boolean isSourceColumn(Append append, Predicate<Text> names) {
        return append.aggregation() == null
                || append.aggregation().groupBy().stream().anyMatch(names);
    }

    private static void addIfNew(List<Column> columns, Column column) {
        if (Column.indexOf(columns, column.name()) < 0
                && SystemColumn.named(column.name()).isEmpty()) {
            columns.add(column);
        }
    }

    private Draft draft(String name, Project owner, @Nullable List<Column> assumption) {
        assumed.put(name, Optional.ofNullable(assumption).map(List::copyOf));
        int outer = faultsUpstream;
        faultsUpstream = 0;
        Draft draft = new ProjectSources(planning, owner, this, true)
                .lowering()
                .draft(requireNonNull(owner.registrations().get(name)));
        doubtfulNames.addAll(draft.doubtfulNames());
        int faults = draft.faults() + faultsUpstream;
        faultsUpstream = outer;
        return new Draft(draft.columns(), draft.doubtfulNames(), faults, draft.reads());
    }

    private static DaybookException unknowable(Text id, Project owner) {
        return Fault.at(
                        id.location(),
                        ErrorCode.DATASET_NOT_FOUND,
                        "dataset \"" + id + "\" is not registered yet, and project \"" + owner.id()
                                + "\", which registers it, has faults")
                .withHint("Mend those first.")
                .toException();
    }
}
