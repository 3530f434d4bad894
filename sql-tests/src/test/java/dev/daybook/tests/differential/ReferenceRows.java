package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reference's ways to come by rows: loading, selecting and grouping. */
record ReferenceRows(Pipeline pipeline, Evaluator evaluator) {
    static Expression activeAnd(Expression selector) {
        return Expression.call(
                Expression.Form.AND, Expression.call(Expression.Form.NOT, Expression.column(Field.DELETED)), selector);
    }

    /** A table's rows in the run, deleted ones included. */
    List<Row> load(Table table) {
        List<Row> rows = new ArrayList<>();
        for (Row stored : table.rows()) {
            if (!table.hasPeriods() || pipeline.months().contains(String.valueOf(stored.get(Field.PERIOD.name())))) {
                Object id = stored.get(Field.ROW_ID);
                rows.add(new Row()
                        .set(Field.PERIOD.name(), pipeline.period())
                        .setAll(stored)
                        .set(Field.ROW_ID, id == null ? new Expected.Generated() : id)
                        .set(Field.SOURCE_DATASET.name(), table.id())
                        .set(Field.OPERATION_SEQ.name(), BigDecimal.ZERO)
                        .set(Field.DELETED.name(), Boolean.TRUE.equals(stored.get(Field.DELETED.name()))));
            }
        }
        return rows;
    }

    List<Row> read(Step.Source source) {
        List<Row> rows = select(load(source.table()), activeAnd(source.selector()), Expected.Ending.UNDECIDED);
        Step.Grouping grouping = source.grouping();
        return grouping == null ? rows : group(rows, grouping);
    }

    List<Row> select(List<Row> rows, Expression condition, Expected.Ending ifFailing) {
        List<Object> verdicts =
                rows.stream().map(row -> evaluator.holds(condition, row::get)).toList();
        if (Failure.among(verdicts) != null) {
            throw new Stop(ifFailing);
        }
        return IntStream.range(0, rows.size())
                .filter(index -> verdicts.get(index).equals(true))
                .mapToObj(rows::get)
                .toList();
    }

    List<Row> group(List<Row> rows, Step.Grouping grouping) {
        Map<Row, List<Row>> groups = new TreeMap<>(Order.by(grouping.keys().stream()
                .map(key -> new Step.Ordering(key, false, false))
                .toList()));
        for (Row row : rows) {
            if (grouping.keys().stream().anyMatch(key -> row.get(key.name()) instanceof Failure)) {
                throw new Stop(Expected.Ending.UNDECIDED);
            }
            groups.computeIfAbsent(row, first -> new ArrayList<>()).add(row);
        }
        List<Row> summaries = new ArrayList<>();
        groups.forEach((first, members) -> {
            Row summary = new Row();
            grouping.keys().forEach(key -> summary.set(key.name(), first.get(key.name())));
            grouping.aggregations()
                    .forEach(each -> summary.set(each.field().name(), evaluator.assign(each, new Group(members))));
            summaries.add(summary);
        });
        return summaries;
    }

    record Group(List<Row> group) implements Evaluator.Bindings {
        @Override
        public @Nullable Object get(String name) {
            return group.get(0).get(name);
        }
    }
}
