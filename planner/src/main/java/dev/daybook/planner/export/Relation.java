package dev.daybook.planner.export;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * Rows that SQL can select from. SQL keeps no row order, so it is carried in columns.
 *
 * @param order tells any two rows apart
 * @param branches if the first key numbers the inputs of unions, how many those are; otherwise 0
 * @param weight how many views the target expands to read it
 */
record Relation(String from, List<Term> columns, List<Key> order, int branches, int weight) {
    record Key(Term column, boolean descending, boolean nullsFirst) {
        Key(Term column) {
            this(column, false, false);
        }

        static Key of(RelFieldCollation key, List<Term> columns) {
            return new Key(
                    columns.get(key.getFieldIndex()),
                    key.getDirection().isDescending(),
                    key.nullDirection == RelFieldCollation.NullDirection.FIRST);
        }

        boolean sortsLike(Key other) {
            return column.type().equals(other.column.type())
                    && descending == other.descending
                    && nullsFirst == other.nullsFirst;
        }

        @Override
        public String toString() {
            return column + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }
    }

    Relation withColumns(List<Term> newColumns) {
        return new Relation(from, newColumns, order, branches, weight);
    }

    Relation sortedBy(List<Key> keys) {
        return new Relation(from, columns, both(keys, order), 0, weight);
    }

    /** A join, with the columns of both sides and the order of this one. */
    Relation join(String kind, Relation right, String condition) {
        return new Relation(
                "%s %s JOIN %s ON %s".formatted(from, kind, right.from, condition),
                both(columns, right.columns),
                order,
                branches,
                weight + right.weight);
    }

    Relation thenBy(List<Key> keys) {
        return new Relation(from, columns, both(order, keys), branches, weight);
    }

    List<Term> orderColumns() {
        return order.stream().map(Key::column).toList();
    }

    Term last() {
        return columns.get(columns.size() - 1);
    }

    static <T> List<T> both(List<? extends T> first, List<? extends T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }

    static String list(List<?> items) {
        return items.stream().map(Object::toString).distinct().collect(joining(", "));
    }
}
