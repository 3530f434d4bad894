package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;

/** An aggregate with {@code DISTINCT}: collects each group's values, and feeds them to the plain one at the end. */
final class DistinctValues implements Accumulator {
    private final Accumulator plain;
    private final KeyTable seen;

    DistinctValues(Accumulator plain, ColumnType type) {
        this.plain = plain;
        this.seen = new KeyTable(List.of(ColumnType.INTEGER, type));
    }

    @Override
    public void grow(int groups) {
        plain.grow(groups);
    }

    @Override
    public void add(int[] groups, Vector values) {
        if (groups.length > 0) {
            long[] numbers = new long[groups.length];
            Arrays.setAll(numbers, row -> groups[row]);
            seen.add(new Batch(groups.length, List.of(new LongVector(numbers, null), values)));
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        Batch theirs = ((DistinctValues) other).seen.keys();
        add(Gather.ints(groups, groupsOf(theirs)), theirs.column(1));
    }

    @Override
    public FlatVector result(int groups) {
        Batch all = seen.keys();
        plain.add(groupsOf(all), all.column(1));
        return plain.result(groups);
    }

    private static int[] groupsOf(Batch pairs) {
        long[] numbers = ((LongVector) pairs.column(0).flatten()).values();
        int[] groups = new int[numbers.length];
        Arrays.setAll(groups, row -> (int) numbers[row]);
        return groups;
    }
}
