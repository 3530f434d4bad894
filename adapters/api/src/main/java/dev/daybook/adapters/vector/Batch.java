package dev.daybook.adapters.vector;

import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;

/** A few thousand rows, a vector for each column. A batch may have rows but no columns. */
public record Batch(int size, List<Vector> columns) {
    /** Small enough that a batch's vectors stay in the processor's cache. */
    public static final int TARGET_SIZE = 4096;

    public Vector column(int index) {
        return columns.get(index);
    }

    /** The given rows, in the given order; they may repeat. */
    public Batch take(int[] rows) {
        List<Vector> taken = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            taken.add(column.take(rows));
        }
        return new Batch(rows.length, taken);
    }

    /** The given columns, in the given order. */
    public Batch pick(List<Integer> positions) {
        List<Vector> picked = new ArrayList<>(positions.size());
        for (int position : positions) {
            picked.add(columns.get(position));
        }
        return new Batch(size, picked);
    }

    /** The same rows, with more columns after their own. */
    public Batch with(List<Vector> more) {
        List<Vector> all = new ArrayList<>(columns);
        all.addAll(more);
        return new Batch(size, all);
    }

    public static Batch ofNulls(List<Column> columns, int size) {
        return new Batch(
                size,
                columns.stream()
                        .<Vector>map(column -> ConstantVector.of(column.type(), null, size))
                        .toList());
    }
}
