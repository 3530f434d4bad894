package dev.daybook.tests.differential;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes a window function by looking at a row's whole partition anew for each row. */
record ReferenceWindow(Window window, Evaluator evaluator) {
    /** Notes the result in each of the active rows, under the name of {@link Window#field}. */
    void compute(List<Row> active) {
        List<Field> read = new ArrayList<>(window.partition());
        read.add(window.argument());
        window.order().forEach(key -> read.add(key.field()));
        Map<Row, List<Row>> partitions = new TreeMap<>(Order.by(window.partition().stream()
                .map(key -> new Step.Ordering(key, false, false))
                .toList()));
        for (Row row : active) {
            read.forEach(field -> decided(row.get(field.name())));
            partitions.computeIfAbsent(row, first -> new ArrayList<>()).add(row);
        }
        String name = window.field().name();
        for (List<Row> rows : partitions.values()) {
            rows.sort(Order.by(window.order()));
            for (int place = 0; place < rows.size(); place++) {
                rows.get(place).set(name, decided(value(rows, place)));
            }
        }
    }

    /** Whether a failure in a window stops the run depends on whether any output needs the window. */
    private static @Nullable Object decided(@Nullable Object value) {
        if (value instanceof Failure) {
            throw new Stop(Expected.Ending.UNDECIDED);
        }
        return value;
    }

    private @Nullable Object value(List<Row> rows, int place) {
        Comparator<Row> order = Order.by(window.order());
        List<Row> before = rows.subList(0, place);
        return switch (window.kind()) {
            case ROW_NUMBER -> BigDecimal.valueOf(place + 1L);
            case RANK ->
                BigDecimal.valueOf(1
                        + before.stream()
                                .filter(row -> order.compare(row, rows.get(place)) < 0)
                                .count());
            case DENSE_RANK ->
                BigDecimal.valueOf(1
                        + IntStream.range(0, place)
                                .filter(i -> order.compare(rows.get(i), rows.get(i + 1)) < 0)
                                .count());
            // Dealing the rows out gives the buckets their sizes.
            case NTILE ->
                BigDecimal.valueOf(1L
                        + IntStream.range(0, rows.size())
                                .map(i -> i % window.count())
                                .sorted()
                                .toArray()[place]);
            case LAG -> fetch(Lists.reverse(before), window.count());
            case LEAD -> fetch(rows.subList(place + 1, rows.size()), window.count());
            case FIRST_VALUE -> fetch(frame(rows, place), 1);
            case LAST_VALUE -> fetch(Lists.reverse(frame(rows, place)), 1);
            case NTH_VALUE -> fetch(frame(rows, place), window.count());
            default -> evaluator.compute(window.aggregate(), new ReferenceRows.Group(frame(rows, place)));
        };
    }

    private @Nullable Object fetch(List<Row> rows, int nth) {
        String name = window.argument().name();
        return rows.stream()
                .filter(row -> !window.ignoreNulls() || row.get(name) != null)
                .skip(nth - 1L)
                .findFirst()
                .map(row -> row.get(name))
                .orElse(null);
    }

    private List<Row> frame(List<Row> rows, int place) {
        Integer start = window.start();
        Integer end = window.end();
        return IntStream.range(0, rows.size())
                .filter(other -> (start == null || side(rows, other, place, start) >= 0)
                        && (end == null || side(rows, other, place, end) <= 0))
                .mapToObj(rows::get)
                .toList();
    }

    /** Whether another row comes before or after the point that lies at a distance from this one. */
    private int side(List<Row> rows, int other, int place, int distance) {
        if (window.byRows()) {
            return Integer.compare(other, place + distance);
        }
        Row point = rows.get(place);
        if (distance != 0) {
            Step.Ordering key = window.order().get(0);
            Expression moved = Expression.call(
                    Expression.Form.ADD,
                    Expression.column(key.field()),
                    Expression.number(key.descending() ? -distance : distance));
            point = new Row().set(key.field().name(), decided(evaluator.compute(moved, point::get)));
        }
        return Order.by(window.order()).compare(rows.get(other), point);
    }
}
