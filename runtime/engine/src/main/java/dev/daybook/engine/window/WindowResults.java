package dev.daybook.engine.window;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Parallel;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.group.Accumulator;
import dev.daybook.engine.sort.RowOrder;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes the columns that a window reads, and then has its results for any stretch of those rows. */
final class WindowResults {
    private static final int ROWS_IN_A_PIECE = 1 << 14;
    private static final int BYTES_PER_RESULT = 12;
    /** The frames and running totals of the partitions that are being worked on. */
    private static final int BYTES_PER_PLACE = 40;

    private final boolean keepsInput;
    private final List<Column> columns;
    private final List<RelFieldCollation> ordering;
    private final List<WindowCall> calls;
    private final PartitionedRows store;
    private final Memory.Claim claim;
    private Batch input = new Batch(0, List.of());
    private List<Vector> results = List.of();

    /** @param keepsInput whether all columns that the window reads are to be had from {@link #inputAt} */
    WindowResults(Windowing node, boolean keepsInput, Memory memory) {
        List<Column> all = Algebra.columns(node.getInput());
        ImmutableBitSet held = keepsInput ? node.columnsRead() : node.columnsReadWithinPartitions();
        this.keepsInput = keepsInput;
        columns = held.asList().stream().map(all::get).toList();
        ordering = node.window().moved(held::indexOf).order();
        calls = node.calls().stream().map(call -> call.moved(held::indexOf)).toList();
        store = new PartitionedRows(all, varyingKeys(node), held.asList(), memory);
        claim = memory.claim();
    }

    /** A pipeline's windows are also partitioned by the deleted flag, which is usually a constant. */
    private static List<Integer> varyingKeys(Windowing node) {
        return node.window().partition().stream()
                .filter(key -> !(node.getInput() instanceof Project project
                        && project.getProjects().get(key) instanceof RexLiteral))
                .toList();
    }

    /** Takes rows with all columns of the window's input. */
    void add(Worker worker, Batch batch) {
        worker.receiver(store).accept(batch);
    }

    /** To be called after the last row. Returns how many there were. */
    int compute() {
        PartitionedRows.Drained drained = store.drain();
        Batch all = drained.rows();
        if (all.size() > 0) {
            results = evaluate(all, drained.partitionOf(), drained.partitions());
        }
        if (keepsInput) {
            input = all;
        } else {
            store.release();
        }
        claim.resize((calls.size() - (keepsInput ? 1L : 0L)) * all.size() * BYTES_PER_RESULT);
        return all.size();
    }

    /** False if {@link #compute} failed, though the run may go on in search of an earlier failure. */
    boolean isComputed() {
        return !results.isEmpty();
    }

    /** The columns that the window reads, in their order, if they were kept. */
    List<Vector> inputAt(int[] rows) {
        return input.take(rows).columns();
    }

    List<Vector> at(int[] rows) {
        // A dictionary as long as the input would only slow down whatever works once for each entry.
        return results.stream()
                .map(result -> result.take(rows))
                .map(result -> result instanceof DictionaryVector encoded
                                && encoded.entries().size() > Task.MIN_ROWS
                        ? result.flatten()
                        : result)
                .toList();
    }

    void release() {
        input = new Batch(0, List.of());
        results = List.of();
        store.release();
        claim.resize(0);
    }

    private List<Vector> evaluate(Batch all, int[] partitionOf, int partitions) {
        List<WindowCall> ordered =
                calls.stream().filter(call -> !call.isTotal()).toList();
        Iterator<WindowFunction> computed = ordered.isEmpty()
                ? Collections.emptyIterator()
                : computeInOrder(ordered, all, partitionOf, partitions).iterator();
        return calls.stream()
                .map(call -> call.isTotal()
                        ? total(call, all, partitionOf, partitions)
                        : computed.next().result())
                .toList();
    }

    private Vector total(WindowCall call, Batch all, int[] partitionOf, int partitions) {
        boolean countsRows = call.arguments().isEmpty();
        Vector values = countsRows
                ? ConstantVector.of(ColumnType.INTEGER, 0L, all.size())
                : all.column(call.arguments().get(0));
        Accumulator accumulator = Accumulator.of(
                call.kind().aggregate().orElseThrow(),
                call.option() == WindowCall.Option.DISTINCT,
                countsRows
                        ? ColumnType.INTEGER
                        : columns.get(call.arguments().get(0)).type(),
                call.site());
        accumulator.addAll(partitionOf, partitions, values);
        return new DictionaryVector(partitionOf, accumulator.result(partitions));
    }

    private List<WindowFunction> computeInOrder(
            List<WindowCall> ordered, Batch all, int[] partitionOf, int partitions) {
        List<RelFieldCollation> keys = new ArrayList<>(ordering);
        keys.add(0, new RelFieldCollation(columns.size()));
        Vector numbers = new DictionaryVector(
                partitionOf, new LongVector(LongStream.range(0, partitions).toArray(), null));
        RowOrder order = new RowOrder(all.with(List.of(numbers)), keys);
        int[] starts = new int[partitions + 1];
        for (int partition : partitionOf) {
            starts[partition + 1]++;
        }
        List<Integer> cuts = new ArrayList<>(List.of(0));
        int largest = 0;
        for (int partition = 1, cut = 0; partition <= partitions; partition++) {
            largest = Math.max(largest, starts[partition]);
            starts[partition] += starts[partition - 1];
            if (starts[partition] - starts[cut] >= ROWS_IN_A_PIECE || partition == partitions) {
                cut = partition;
                cuts.add(cut);
            }
        }
        // The first result takes the room that the sort has left.
        claim.resize((calls.size() - 1L) * all.size() * BYTES_PER_RESULT + (long) largest * BYTES_PER_PLACE);
        List<WindowFunction> functions =
                ordered.stream().map(call -> WindowFunction.of(call, all)).toList();
        boolean descending =
                !ordering.isEmpty() && ordering.get(0).getDirection().isDescending();
        Parallel.each(cuts.size() - 1, all.size(), piece -> {
            Partitions own = new Partitions(
                    all, order, Arrays.copyOfRange(starts, cuts.get(piece), cuts.get(piece + 1) + 1), descending);
            functions.forEach(function -> function.compute(own));
        });
        return functions;
    }
}
