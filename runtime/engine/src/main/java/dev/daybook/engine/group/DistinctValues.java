package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.key.Capacity;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An aggregate with {@code DISTINCT}: collects each group's values, and feeds them to the plain one at the end. */
final class DistinctValues extends Accumulator {
    private final Accumulator plain;
    private final KeyTable seen;
    private LongVector numbers = new LongVector(new long[0], null);
    /** Another worker's groups and values. The last worker's are only looked up, which all cores can do at once. */
    private @Nullable Batch merged;

    DistinctValues(Accumulator plain, ColumnType type) {
        this.plain = plain;
        this.seen = new KeyTable(List.of(ColumnType.INTEGER, type));
    }

    @Override
    void grow(int groups) {
        plain.grow(groups);
        if (groups > numbers.size()) {
            numbers =
                    new LongVector(LongStream.range(0, Capacity.doubled(groups)).toArray(), null);
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        seen.add(pairs(groups, values));
    }

    private Batch pairs(int[] groups, Vector values) {
        return new Batch(groups.length, List.of(new DictionaryVector(groups, numbers), values));
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        if (merged != null) {
            seen.addAll(merged);
        }
        Batch theirs = ((DistinctValues) other).seen.keys();
        merged = pairs(Gather.ints(groups, groupsOf(theirs)), theirs.column(1));
    }

    @Override
    long extraBytes() {
        return seen.bytes();
    }

    @Override
    public FlatVector result(int groups) {
        feed(seen.keys(), groups);
        if (merged != null) {
            feed(merged.take(Gather.negative(seen.findAll(merged))), groups);
        }
        return plain.result(groups);
    }

    private void feed(Batch pairs, int groups) {
        plain.addAll(groupsOf(pairs), groups, pairs.column(1));
    }

    private static int[] groupsOf(Batch pairs) {
        DictionaryVector column = (DictionaryVector) pairs.column(0);
        int[] byEntry = Arrays.stream(((LongVector) column.entries()).values())
                .mapToInt(Math::toIntExact)
                .toArray();
        return Gather.ints(byEntry, column.ids());
    }
}
