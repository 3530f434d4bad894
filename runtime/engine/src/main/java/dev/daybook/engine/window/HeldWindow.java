package dev.daybook.engine.window;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.spool.Spool;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;

/** A window whose input comes once. The columns that it does not read wait in a spool, which may go to disk. */
public final class HeldWindow {
    private final WindowResults results;
    private final ImmutableBitSet read;
    private final List<Integer> unread;
    private final Spool spool;
    /** The position of each batch's first row, by the ticket that it carries through the spool. */
    private final Map<Long, Integer> firstRows = new HashMap<>();

    private final AtomicLong tickets = new AtomicLong();
    private int rowsSeen;

    private HeldWindow(Windowing node, Memory memory) {
        results = new WindowResults(node, /* keepsInput= */ true, memory);
        read = node.columnsRead();
        unread = ImmutableBitSet.range(node.inputWidth()).except(read).asList();
        spool = new Spool(Stream.concat(
                        unread.stream().map(Algebra.columns(node.getInput())::get),
                        Stream.of(new Column("$ticket", ColumnType.INTEGER)))
                .toList());
    }

    /** {@code input} adds the stages that push the input's rows into the operator that it is given. */
    public static void implement(Windowing node, Consumer<Operator> input, Dataflow flow, Operator downstream) {
        HeldWindow window = new HeldWindow(node, flow.memory());
        flow.atEnd(window.spool::close);
        input.accept(worker -> batch -> window.hold(worker, batch));
        if (window.unread.isEmpty()) {
            flow.addStage(
                    workers ->
                            Task.covering(window.results.compute(), workers, rows -> window.assemble(rows, List.of())),
                    downstream);
        } else {
            flow.addStep(window.results::compute);
            flow.addStage(window.spool, worker -> batch -> {
                if (window.results.isComputed()) {
                    worker.receiver(downstream).accept(window.rejoin(batch));
                }
            });
        }
        flow.addStep(window.results::release);
    }

    private void hold(Worker worker, Batch batch) {
        results.add(worker, batch);
        if (!unread.isEmpty()) {
            long ticket = tickets.getAndIncrement();
            int size = batch.size();
            worker.inOrder(0, () -> {
                firstRows.put(ticket, rowsSeen);
                rowsSeen += size;
            });
            worker.receiver(spool)
                    .accept(batch.pick(unread).with(List.of(ConstantVector.of(ColumnType.INTEGER, ticket, size))));
        }
    }

    private Batch rejoin(Batch spooled) {
        int first =
                requireNonNull(firstRows.get((Long) Boxing.get(spooled.column(unread.size()), ColumnType.INTEGER, 0)));
        return assemble(Gather.range(first, first + spooled.size()), spooled.columns());
    }

    private Batch assemble(int[] rows, List<Vector> spooled) {
        List<Vector> columns = new ArrayList<>(results.inputAt(rows));
        for (int i = 0; i < unread.size(); i++) {
            columns.add(unread.get(i), spooled.get(i));
        }
        columns.addAll(results.at(rows));
        return new Batch(rows.length, columns);
    }
}
