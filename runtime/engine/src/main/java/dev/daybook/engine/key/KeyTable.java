package dev.daybook.engine.key;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Parallel;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Numbers distinct keys from 0, in order of arrival. Each column's values are numbered apart, which for a dictionary is
 * one array access a row, and the numbers are then paired from left to right. NULL is a value like any other.
 */
public final class KeyTable implements KeySet {
    private final List<ValueCodes> columns;
    private final List<PairCodes> pairs;
    private final List<ColumnCoder> adders;
    private final EntryGrid grid;
    private boolean hasRows;

    public KeyTable(List<ColumnType> types) {
        columns = types.stream().map(ValueCodes::of).toList();
        pairs = types.stream().skip(1).map(type -> new PairCodes()).toList();
        adders = coders(true);
        grid = new EntryGrid(types.size(), this::addByColumn);
    }

    @Override
    public int size() {
        if (columns.isEmpty()) {
            return hasRows ? 1 : 0;
        }
        return sizeUpTo(columns.size() - 1);
    }

    /** Each row's number. The batch has exactly the key's columns, and at least one row. */
    public int[] add(Batch keys) {
        hasRows = true;
        return columns.size() > 1 ? grid.numbers(keys) : addByColumn(keys);
    }

    private int[] addByColumn(Batch keys) {
        int[] codes = columns.isEmpty() ? new int[keys.size()] : adders.get(0).codes(keys.column(0));
        for (int column = 1; column < columns.size(); column++) {
            int[] next = adders.get(column).codes(keys.column(column));
            codes = pairs.get(column - 1)
                    .add(codes, sizeUpTo(column - 1), next, columns.get(column).size());
        }
        return codes;
    }

    /** As {@link #add}, for any number of rows. */
    public int[] addAll(Batch keys) {
        int[] codes = new int[keys.size()];
        for (int from = 0; from < codes.length; from += Batch.TARGET_SIZE) {
            int[] rows = Gather.range(from, Math.min(codes.length, from + Batch.TARGET_SIZE));
            System.arraycopy(add(keys.take(rows)), 0, codes, from, rows.length);
        }
        return codes;
    }

    /** Each row's number, or -1, found on all cores. */
    public int[] findAll(Batch keys) {
        int[] codes = new int[keys.size()];
        Parallel.ranges(
                codes.length,
                (from, to) ->
                        System.arraycopy(finder().apply(keys.take(Gather.range(from, to))), 0, codes, from, to - from));
        return codes;
    }

    /** The heap that it takes. */
    public long bytes() {
        long bytes = 0;
        for (ValueCodes column : columns) {
            bytes += column.bytes();
        }
        for (PairCodes pair : pairs) {
            bytes += pair.bytes();
        }
        return bytes;
    }

    @Override
    public Function<Batch, int[]> finder() {
        List<ColumnCoder> finders = coders(false);
        return keys -> {
            if (columns.isEmpty()) {
                int[] same = new int[keys.size()];
                Arrays.fill(same, size() - 1);
                return same;
            }
            int[] codes = finders.get(0).codes(keys.column(0));
            for (int column = 1; column < columns.size(); column++) {
                codes = pairs.get(column - 1).find(codes, finders.get(column).codes(keys.column(column)));
            }
            return codes;
        };
    }

    /** The keys by number. */
    public Batch keys() {
        Vector[] keys = new Vector[columns.size()];
        int[] codes = Gather.range(0, size());
        for (int column = columns.size() - 1; column > 0; column--) {
            long[] known = pairs.get(column - 1).pairs();
            int[] own = new int[codes.length];
            for (int row = 0; row < codes.length; row++) {
                long pair = known[codes[row]];
                own[row] = (int) pair;
                codes[row] = (int) (pair >>> 32);
            }
            keys[column] = new DictionaryVector(own, columns.get(column).values());
        }
        if (keys.length > 0) {
            FlatVector first = columns.get(0).values();
            keys[0] = keys.length == 1 ? first : new DictionaryVector(codes, first);
        }
        return new Batch(codes.length, List.of(keys));
    }

    private int sizeUpTo(int column) {
        return column == 0 ? columns.get(0).size() : pairs.get(column - 1).size();
    }

    private List<ColumnCoder> coders(boolean adding) {
        return columns.stream().map(codes -> new ColumnCoder(codes, adding)).toList();
    }
}
