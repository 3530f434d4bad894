package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline as the manual tells it: one operation after another, one row at a time. */
final class Reference {
    private final Pipeline pipeline;
    private final Set<Failure.Cause> possible = new HashSet<>();
    private final Map<Integer, List<List<@Nullable Object>>> outputs = new TreeMap<>();
    private final Expected.Generated startedAt = new Expected.Generated();
    private final List<Row> working = new ArrayList<>();
    private int number;

    private Reference(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    static Expected run(Pipeline pipeline) {
        Reference reference = new Reference(pipeline);
        Expected.Ending ending = reference.runSteps();
        return new Expected(reference.outputs, reference.possible, ending, reference.number);
    }

    private Expected.Ending runSteps() {
        working.addAll(rows().load(pipeline.input()));
        try {
            for (Step step : pipeline.steps()) {
                number++;
                apply(step, rows());
            }
            return Expected.Ending.COMPLETE;
        } catch (Stop stop) {
            return stop.ending();
        }
    }

    private ReferenceRows rows() {
        return new ReferenceRows(pipeline, new Evaluator(number, possible));
    }

    private void apply(Step step, ReferenceRows rows) {
        if (step instanceof Step.Windowed windowed) {
            List<Row> active =
                    rows.select(working, ReferenceRows.activeAnd(Expression.ALWAYS), Expected.Ending.UNDECIDED);
            windowed.windows().forEach(window -> new ReferenceWindow(window, rows.evaluator()).compute(active));
            apply(windowed.step(), rows);
        } else if (step instanceof Step.Update update) {
            update(update, rows, false);
        } else if (step instanceof Step.Copy copy) {
            update(copy.update(), rows, true);
        } else if (step instanceof Step.Allocate allocate) {
            allocate(allocate, rows);
        } else if (step instanceof Step.Assert assertion) {
            check(assertion, rows);
        } else if (step instanceof Step.Delete delete) {
            delete(delete.selector(), rows.evaluator());
        } else if (step instanceof Step.Aggregate aggregate) {
            aggregate(aggregate, rows);
        } else if (step instanceof Step.Append append) {
            append(append, rows);
        } else {
            output((Step.Output) step, rows);
        }
    }

    private void update(Step.Update update, ReferenceRows rows, boolean onCopies) {
        Evaluator evaluator = rows.evaluator();
        List<ReferenceLookup> lookups = update.lookups().stream()
                .map(lookup -> new ReferenceLookup(lookup, rows))
                .toList();
        Expression selector = ReferenceRows.activeAnd(update.selector());
        Expression guard = Expression.all(
                selector.terms().stream().filter(term -> !term.readsLookup()).toList());
        boolean failed = false;
        for (Row row : List.copyOf(working)) {
            Object wanted = evaluator.holds(guard, row::get);
            if (wanted.equals(false)) {
                continue;
            }
            Evaluator.Bindings scope = row::get;
            for (ReferenceLookup lookup : lookups) {
                scope = scope == null || wanted instanceof Failure ? null : lookup.extend(scope);
            }
            if (scope == null) {
                failed = true;
                continue;
            }
            Object selected = evaluator.holds(selector, scope);
            if (!onCopies) {
                assign(update.assignments(), row, selected, scope, evaluator);
            } else if (selected instanceof Failure) {
                throw new Stop(Expected.Ending.UNDECIDED);
            } else if (selected.equals(true)) {
                Row copy = new Row().setAll(row);
                assign(update.assignments(), copy, selected, scope, evaluator);
                add(copy);
            }
        }
        if (failed) {
            throw new Stop(Expected.Ending.MUST_FAIL);
        }
    }

    private void assign(
            List<Step.Assign> assignments, Row row, Object selected, Evaluator.Bindings scope, Evaluator evaluator) {
        if (!selected.equals(false)) {
            Row changes = new Row();
            assignments.forEach(each -> changes.set(
                    each.field().name(), selected instanceof Failure ? selected : evaluator.assign(each, scope)));
            stamp(row.setAll(changes), selected);
        }
    }

    private void delete(Expression selector, Evaluator evaluator) {
        Expression condition = ReferenceRows.activeAnd(selector);
        for (Row row : working) {
            Object selected = evaluator.holds(condition, row::get);
            if (!selected.equals(false)) {
                // A row that may have been deleted before is surely deleted now, if the selector holds.
                Object deleted = evaluator.holds(selector, row::get).equals(true) ? true : selected;
                stamp(row.set(Field.DELETED.name(), deleted), selected);
            }
        }
    }

    private void allocate(Step.Allocate allocate, ReferenceRows rows) {
        ReferenceAllocation allocation = new ReferenceAllocation(allocate, rows);
        List<List<Row>> parts =
                rows.select(working, ReferenceRows.activeAnd(allocate.selector()), Expected.Ending.UNDECIDED).stream()
                        .map(allocation::parts)
                        .toList();
        if (parts.stream().anyMatch(List::isEmpty)) {
            throw new Stop(Expected.Ending.MUST_FAIL);
        }
        delete(allocate.selector(), rows.evaluator());
        parts.forEach(each -> each.forEach(this::add));
    }

    private void check(Step.Assert assertion, ReferenceRows rows) {
        List<Row> subjects =
                rows.select(working, ReferenceRows.activeAnd(assertion.selector()), Expected.Ending.UNDECIDED);
        Expression condition = assertion.condition();
        if (assertion.grouped()) {
            Field verdict = new Field("verdict", Type.BOOLEAN);
            subjects = rows.group(
                    subjects,
                    new Step.Grouping(
                            assertion.keys(), List.of(new Step.Assign(verdict, condition, Step.Target.INFERRED))));
            condition = Expression.column(verdict);
        }
        if (rows.select(subjects, condition, Expected.Ending.UNDECIDED).size() < subjects.size()) {
            rows.evaluator().fail("ASSERTION_FAILED");
            throw new Stop(Expected.Ending.MUST_FAIL);
        }
    }

    private void aggregate(Step.Aggregate aggregate, ReferenceRows rows) {
        List<Row> details =
                rows.select(working, ReferenceRows.activeAnd(aggregate.selector()), Expected.Ending.UNDECIDED);
        List<Row> summaries = rows.group(details, aggregate.grouping());
        if (!aggregate.keepDetails()) {
            delete(aggregate.selector(), rows.evaluator());
        }
        summaries.forEach(summary -> add(summary, pipeline.input(), summary));
    }

    private void append(Step.Append append, ReferenceRows rows) {
        Step.Source source = append.source();
        Step.Grouping grouping = source.grouping();
        List<Field> stored = grouping == null ? source.table().businessFields() : grouping.keys();
        for (Row row : rows.read(source)) {
            Row added = new Row();
            if (append.columns().isEmpty()) {
                added.setAll(row);
                stored.forEach(field -> added.set(
                        field.name(),
                        rows.evaluator()
                                .convert(
                                        row.get(field.name()),
                                        pipeline.input().field(field.name()).type())));
            }
            for (Step.Assign column : append.columns()) {
                Expression value = column.expression();
                boolean isStored = stored.stream().map(Expression::column).anyMatch(value::equals);
                added.set(
                        column.field().name(),
                        isStored
                                ? rows.evaluator()
                                        .convert(
                                                row.get(value.name()),
                                                column.field().type())
                                : rows.evaluator().assign(column, row::get));
            }
            add(added, source.table(), row);
        }
    }

    private void output(Step.Output output, ReferenceRows rows) {
        Expression condition = output.includeDeleted() ? output.selector() : ReferenceRows.activeAnd(output.selector());
        List<Row> selected = new ArrayList<>(rows.select(working, condition, Expected.Ending.MUST_FAIL));
        List<String> needed = Stream.concat(
                        output.columns().stream(),
                        output.order().stream().map(key -> key.field().name()))
                .toList();
        if (selected.stream().anyMatch(row -> needed.stream().anyMatch(name -> row.get(name) instanceof Failure))) {
            throw new Stop(Expected.Ending.MUST_FAIL);
        }
        selected.sort(Order.by(output.order()));
        List<List<@Nullable Object>> written = new ArrayList<>();
        for (Row row : selected) {
            List<@Nullable Object> values = new ArrayList<>(output.columns().size());
            output.columns().forEach(name -> values.add(row.get(name)));
            written.add(values);
        }
        outputs.put(number, written);
    }

    private void add(Row row, Table from, Row origin) {
        Object period = origin.get(Field.PERIOD.name());
        add(row.set(Field.SOURCE_DATASET.name(), from.id())
                .set(Field.PERIOD.name(), period == null ? pipeline.period() : period));
    }

    private void add(Row row) {
        row.set(Field.ROW_ID, new Expected.Generated()).set(Field.DELETED.name(), false);
        stamp(row, true);
        working.add(row);
    }

    private void stamp(Row row, Object selected) {
        row.set(Field.OPERATION_SEQ.name(), selected instanceof Failure ? selected : BigDecimal.valueOf(number));
        row.set(Field.UPDATED_AT, selected instanceof Failure ? selected : startedAt);
    }
}
