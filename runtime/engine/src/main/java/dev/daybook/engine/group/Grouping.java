package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.calcite.rel.core.AggregateCall;

/** Takes rows, and then yields one for each group, in no particular order. With no keys there is always one group. */
public final class Grouping implements Operator, Source {
    private static final FlatVector ANY_VALUE = new LongVector(new long[1], null);

    private final List<Integer> keys;
    private final List<AggregateCall> calls;
    private final List<Column> input;
    private final Queue<Groups> partials = new ConcurrentLinkedQueue<>();

    public Grouping(List<Column> input, List<Integer> keys, List<AggregateCall> calls) {
        this.input = input;
        this.keys = keys;
        this.calls = calls;
    }

    @Override
    public Receiver open(Worker worker) {
        Groups groups = new Groups();
        partials.add(groups);
        return groups;
    }

    @Override
    public List<Task> tasks(int workers) {
        Batch all = result();
        return Task.covering(all.size(), workers, all::take);
    }

    /** All groups at once, after the last row has come. It can be asked for once. */
    public Batch result() {
        Groups all = Objects.requireNonNullElseGet(partials.poll(), Groups::new);
        for (Groups other = partials.poll(); other != null; other = partials.poll()) {
            all.merge(other);
        }
        return all.result();
    }

    private final class Groups implements Receiver {
        private KeyTable table = newTable();
        private List<Accumulator> accumulators = calls.stream()
                .map(call -> Accumulator.of(
                        call,
                        call.getArgList().isEmpty()
                                ? ColumnType.INTEGER
                                : input.get(call.getArgList().get(0)).type()))
                .toList();

        private KeyTable newTable() {
            return new KeyTable(keys.stream().map(key -> input.get(key).type()).toList());
        }

        @Override
        public void accept(Batch batch) {
            int[] groups = number(batch.pick(keys));
            for (int i = 0; i < calls.size(); i++) {
                List<Integer> arguments = calls.get(i).getArgList();
                accumulators
                        .get(i)
                        .add(
                                groups,
                                arguments.isEmpty()
                                        ? new ConstantVector(ANY_VALUE, batch.size())
                                        : batch.column(arguments.get(0)));
            }
        }

        private int[] number(Batch keyValues) {
            int[] groups = table.add(keyValues);
            for (Accumulator accumulator : accumulators) {
                accumulator.grow(table.size());
            }
            return groups;
        }

        void merge(Groups other) {
            if (other.table.size() > 0) {
                int[] groups = number(other.table.keys());
                for (int i = 0; i < calls.size(); i++) {
                    accumulators.get(i).merge(other.accumulators.get(i), groups);
                }
            }
            other.release();
        }

        Batch result() {
            if (keys.isEmpty()) {
                number(new Batch(1, List.of()));
            }
            int size = table.size();
            List<Vector> columns = new ArrayList<>(table.keys().columns());
            accumulators.forEach(accumulator -> columns.add(accumulator.result(size)));
            release();
            return new Batch(size, columns);
        }

        /** Its worker holds on to a receiver until the run ends. */
        private void release() {
            table = newTable();
            accumulators = List.of();
        }
    }
}
