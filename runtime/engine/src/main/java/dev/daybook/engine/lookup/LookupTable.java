package dev.daybook.engine.lookup;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The looked-up rows in memory. */
final class LookupTable {
    private final int size;
    /** Each has one more row than the table, a NULL for the rows without a match. */
    private final List<Vector> columns;

    private final Supplier<Matcher.Side> unkeyed;
    private final Matcher.Side keyed;

    LookupTable(RowStore store, Lookup lookup, MatchKeys keys) {
        store.add(new Batch(
                1,
                Algebra.columns(lookup.getRight()).stream()
                        .<Vector>map(column -> ConstantVector.of(column.type(), null, 1))
                        .toList()));
        Batch padded = store.drain();
        size = padded.size() - 1;
        columns = padded.columns();
        Batch rows = new Batch(size, columns);
        unkeyed = Suppliers.memoize(() -> new Matcher.Side(
                rows, new MatchKeys(List.of(), List.of(), lookup.match().condition())));
        keyed = index(rows, keys, unkeyed);
    }

    private static Matcher.Side index(Batch rows, MatchKeys keys, Supplier<Matcher.Side> unkeyed) {
        try {
            return new Matcher.Side(rows, keys);
        } catch (DaybookException e) {
            return unkeyed.get();
        }
    }

    /**
     * One thread's way to find matches. A key that cannot be computed may be one that another term guards, so such rows
     * are paired with all others under the whole condition, which fails only if it must.
     */
    Function<Batch, int[]> matcher() {
        Matcher fast = new Matcher(keyed);
        return left -> {
            try {
                return fast.match(left);
            } catch (DaybookException e) {
                return new Matcher(unkeyed.get()).match(left);
            }
        };
    }

    /** The position that stands for no match. */
    int noRow() {
        return size;
    }

    /** The table's columns at the given rows, as dictionaries, so that nothing is copied. */
    List<Vector> at(int[] rows) {
        List<Vector> result = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            result.add(column instanceof FlatVector flat ? new DictionaryVector(rows, flat) : column.take(rows));
        }
        return result;
    }
}
