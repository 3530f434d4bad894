package dev.daybook.engine.scan;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Sieve;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Terms;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Steps through a split. Each condition decodes its own columns, for the rows that the ones before it have kept. */
final class SplitCursor implements Closeable {

    private static final FlatVector NOTHING = new LongVector(new long[1], null);

    private final DatasetScan.Request request;
    private final List<Step> steps = new ArrayList<>();
    private final List<Sifting> siftings = new ArrayList<>();
    private final ImmutableBitSet results;
    private final SplitReader reader;
    private final @Nullable Vector[] decoded;
    private final RangeSet<Long> ruledOut;
    private long rowsBefore;
    private int size;

    /**
     * A condition to apply.
     *
     * @param neededLater the columns that later conditions or the scan's result read
     */
    private record Step(Condition condition, int[] columns, ImmutableBitSet neededLater) {}

    SplitCursor(ScanPlan.Piece piece, DatasetScan.Request request) throws IOException {

        this.request = request;
        ImmutableBitSet needed = ImmutableBitSet.of(request.columns());
        for (Sieve sieve : piece.sieves()) {
            siftings.add(new Sifting(sieve));
        }
        results = needed;
        for (RexNode condition : Lists.reverse(piece.conditions())) {
            ImmutableBitSet own = Terms.columnsOf(condition);
            steps.add(0, new Step(new Condition(condition), own.toArray(), needed));
            needed = needed.union(own);
        }
        decoded = new Vector[needed.length()];
        int[] columns = needed.toArray();
        ruledOut = reading(() -> RuledOutRows.of(piece));
        reader = reading(() -> piece.split().open(columns));
    }

    /** Moves to the next batch, and returns its number of rows before filtering; 0 at the end. */
    int advance() throws IOException {
        rowsBefore += size;
        size = reading(reader::next);
        return size;
    }

    /** The rows of the current batch that pass, or null if none does. Spared columns hold nothing of use. */
    @Nullable
    Batch selected(ImmutableBitSet spared) throws IOException {
        if (ruledOut.encloses(Range.closedOpen(rowsBefore, rowsBefore + size))) {
            return null;
        }
        Arrays.fill(decoded, null);
        int[] rows = null;
        int count = size;
        for (Step step : steps) {
            for (int column : step.columns()) {
                column(column, rows);
            }
            int[] kept = step.condition().select(new Batch(count, decodedSoFar()));
            if (kept.length == 0) {
                return null;
            } else if (kept.length < count) {
                keep(kept, step.neededLater());
                rows = rows == null ? kept : Gather.ints(rows, kept);
                count = kept.length;
            }
        }
        for (Sifting sifting : siftings) {
            if (sifting.pays()) {
                int[] kept = sifting.select(column(sifting.column(), rows));
                if (kept.length == 0) {
                    return null;
                }
                keep(kept, results);
                rows = rows == null ? kept : Gather.ints(rows, kept);
                count = kept.length;
            }
        }
        List<Vector> columns = new ArrayList<>(request.columns().size());
        for (int column : request.columns()) {
            columns.add(spared.get(columns.size()) ? new ConstantVector(NOTHING, count) : column(column, rows));
        }
        return new Batch(count, columns);
    }

    @SuppressWarnings("NullAway") // a condition touches only its own columns, which have been decoded
    private List<Vector> decodedSoFar() {
        return Arrays.asList(decoded.clone());
    }

    private void keep(int[] kept, ImmutableBitSet needed) {
        for (int column = 0; column < decoded.length; column++) {
            Vector vector = decoded[column];
            decoded[column] = vector != null && needed.get(column) ? vector.take(kept) : null;
        }
    }

    private Vector column(int column, int @Nullable [] rows) throws IOException {
        Vector vector = decoded[column];
        if (vector == null) {
            vector = reading(() -> reader.read(column, rows));
            decoded[column] = vector;
        }
        return vector;
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    /** A reader's faults know the file; the definition that led to it is added here. */
    private <T> T reading(Reading<T> work) throws IOException {
        try {
            return work.get();
        } catch (DaybookException e) {
            throw request.site().adopt(e);
        }
    }

    static DaybookException unreadable(ScanPlan.Piece piece, DatasetScan.Request request, IOException cause) {
        return request.site().adopt(SystemFaults.reading(piece.file(), cause));
    }

    void forgetPages() {
        Arrays.fill(decoded, null);
        reader.forgetPages();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
