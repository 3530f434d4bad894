package dev.daybook.engine.join;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.lookup.MatchIndex;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.ArrayList;
import java.util.List;

/** A join's right rows, and which of them have found a match. */
final class BuildSide {
    /** Past this, the numbers of a column are fetched at once, since work on each of its entries would be wasted. */
    private static final int MAX_DICTIONARY = 1 << 16;

    private final Batch rows;
    private final List<Vector> columns;
    private final MatchIndex index;
    private final boolean[] matched;

    BuildSide(RowStore store, Joining join, Expressions expressions) {
        Joining.Kind kind = join.match().kind();
        boolean padded = kind.keepsUnmatchedLeft() && kind.yieldsRightColumns();
        if (padded) {
            store.add(Batch.ofNulls(Algebra.columns(join.getRight()), 1));
        }
        Batch all = store.drain();
        columns = all.columns();
        rows = new Batch(all.size() - (padded ? 1 : 0), columns);
        index = new MatchIndex(
                rows,
                MarkProbe.conditionForTrue(join.match(), expressions),
                join.leftWidth(),
                false,
                join.match().site(),
                expressions);
        matched = new boolean[JoinOperator.tracksRight(kind) ? rows.size() : 0];
    }

    Batch rows() {
        return rows;
    }

    MatchIndex index() {
        return index;
    }

    /** The position of a row of NULLs, where unmatched left rows are kept. */
    int noRow() {
        return rows.size();
    }

    /** Threads only ever set these, and they are read after the last has finished. */
    boolean[] matched() {
        return matched;
    }

    List<Vector> at(int[] positions) {
        List<Vector> result = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            if (column instanceof FlatVector flat && flat.size() == 1) {
                result.add(new ConstantVector(flat, positions.length));
            } else if (column instanceof FlatVector flat
                    && (flat instanceof BytesVector || flat.size() <= MAX_DICTIONARY)) {
                result.add(new DictionaryVector(positions, flat));
            } else {
                result.add(column.take(positions));
            }
        }
        return result;
    }
}
