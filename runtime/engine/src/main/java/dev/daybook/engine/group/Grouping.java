package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Parallel;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.engine.sort.Concatenation;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.calcite.rel.core.AggregateCall;

/** Takes rows, and then yields one for each group, in no particular order. With no keys there is always one group. */
public final class Grouping implements Operator, Source {
    private static final FlatVector ANY_VALUE = new LongVector(new long[1], null);
    /** A running value with room to grow, and its result. */
    private static final int BYTES_PER_VALUE = 24;

    private final List<Integer> keys;
    private final List<Column> keyColumns;
    private final List<AggregateCall> calls;
    private final List<Column> input;
    private final Memory memory;
    private final List<Groups> partials = new CopyOnWriteArrayList<>();

    public Grouping(List<Column> input, List<Integer> keys, List<AggregateCall> calls, Memory memory) {
        this.input = input;
        this.keys = keys;
        this.keyColumns = keys.stream().map(input::get).toList();
        this.calls = calls;
        this.memory = memory;
    }

    /** The keys in pieces, one for each worker, and the aggregates of them all. */
    private record Merged(List<Batch> keys, Batch values) {}

    @Override
    public Receiver open(Worker worker) {
        Groups groups = new Groups();
        partials.add(groups);
        return groups;
    }

    @Override
    public List<Task> tasks(int workers) {
        Merged merged = merge();
        List<Task> tasks = new ArrayList<>();
        int before = 0;
        for (Batch piece : merged.keys()) {
            int first = before;
            tasks.addAll(Task.covering(
                    piece.size(),
                    workers,
                    rows -> piece.take(rows)
                            .with(merged.values()
                                    .take(Gather.range(first + rows[0], first + rows[0] + rows.length))
                                    .columns())));
            before += piece.size();
        }
        return tasks;
    }

    /** All groups at once, after the last row has come. It can be asked for once, and in place of the tasks. */
    public Batch result() {
        Merged merged = merge();
        return Concatenation.of(merged.keys(), keyColumns).with(merged.values().columns());
    }

    /** To be called when the groups have been passed on. */
    public void release() {
        partials.forEach(groups -> groups.claim.resize(0));
    }

    /** Each worker's keys are looked up among those of the workers before it, and never inserted. */
    private Merged merge() {
        List<Groups> all = new ArrayList<>(partials.isEmpty() ? List.of(new Groups()) : partials);
        all.sort(Comparator.comparingInt(groups -> -groups.table.size()));
        if (keys.isEmpty()) {
            all.get(0).number(new Batch(1, List.of()));
        }
        List<Batch> pieces = new ArrayList<>(Parallel.map(
                all.size(),
                all.get(0).table.size(),
                worker -> all.get(worker).table.keys()));
        List<int[]> numbers =
                new ArrayList<>(List.of(Gather.range(0, pieces.get(0).size())));
        int size = pieces.get(0).size();
        for (int worker = 1; worker < all.size(); worker++) {
            int[] own = new int[pieces.get(worker).size()];
            Arrays.fill(own, -1);
            for (int earlier = 0; earlier < worker; earlier++) {
                int[] found = all.get(earlier).table.findAll(pieces.get(worker));
                int[] theirs = numbers.get(earlier);
                Arrays.setAll(own, group -> found[group] < 0 ? own[group] : theirs[found[group]]);
            }
            int[] fresh = Gather.negative(own);
            for (int group : fresh) {
                own[group] = size++;
            }
            numbers.add(own);
            pieces.set(worker, pieces.get(worker).take(fresh));
        }
        Batch values = mergeValues(all, numbers, size);
        all.forEach(Groups::forget);
        return new Merged(pieces, values);
    }

    private Batch mergeValues(List<Groups> all, List<int[]> numbers, int size) {
        long work = size + all.get(0).extraBytes() / Long.BYTES;
        return new Batch(size, Parallel.map(calls.size(), work, call -> {
            Accumulator total = all.get(0).accumulators.get(call);
            total.grow(size);
            for (int worker = 1; worker < all.size(); worker++) {
                total.merge(all.get(worker).accumulators.get(call), numbers.get(worker));
            }
            return total.result(size);
        }));
    }

    private Accumulator accumulator(AggregateCall call) {
        AggregateOperator operator = (AggregateOperator) call.getAggregation();
        ColumnType argument = call.getArgList().isEmpty()
                ? ColumnType.INTEGER
                : input.get(call.getArgList().get(0)).type();
        return Accumulator.of(operator.function(), call.isDistinct(), argument, operator.site());
    }

    private static boolean ignoresRepeats(AggregateCall call) {
        AggregateFunction function = ((AggregateOperator) call.getAggregation()).function();
        return call.isDistinct() || function == AggregateFunction.MIN || function == AggregateFunction.MAX;
    }

    private final class Groups implements Receiver {
        private final Memory.Claim claim = memory.claim();
        private KeyTable table = newTable();
        private List<Accumulator> accumulators =
                calls.stream().map(Grouping.this::accumulator).toList();

        private final List<Repeats> repeats =
                calls.stream().map(call -> new Repeats()).toList();

        private KeyTable newTable() {
            return new KeyTable(keyColumns.stream().map(Column::type).toList());
        }

        @Override
        public void accept(Batch batch) {
            int[] groups = number(batch.pick(keys));
            FewGroups few = FewGroups.suit(groups.length, table.size()) ? new FewGroups(groups, table.size()) : null;
            for (int i = 0; i < calls.size(); i++) {
                List<Integer> arguments = calls.get(i).getArgList();
                Vector values = arguments.isEmpty()
                        ? new ConstantVector(ANY_VALUE, batch.size())
                        : batch.column(arguments.get(0));
                int[] firsts = values instanceof DictionaryVector encoded && ignoresRepeats(calls.get(i))
                        ? repeats.get(i).firsts(groups, table.size(), encoded)
                        : null;
                if (firsts != null) {
                    if (firsts.length > 0) {
                        accumulators.get(i).add(Gather.ints(groups, firsts), values.take(firsts));
                    }
                } else if (few == null) {
                    accumulators.get(i).add(groups, values);
                } else {
                    accumulators.get(i).add(few, values);
                }
            }
            // Half as much again covers an array that is being grown, and the keys of the result.
            claim.resize((table.bytes() + extraBytes()) * 3 / 2 + (long) table.size() * calls.size() * BYTES_PER_VALUE);
        }

        private long extraBytes() {
            long bytes = 0;
            for (Accumulator accumulator : accumulators) {
                bytes += accumulator.extraBytes();
            }
            return bytes;
        }

        private int[] number(Batch keyValues) {
            int[] groups = table.add(keyValues);
            for (Accumulator accumulator : accumulators) {
                accumulator.grow(table.size());
            }
            return groups;
        }

        /** Its worker holds on to a receiver until the run ends. */
        private void forget() {
            table = newTable();
            accumulators = List.of();
        }
    }
}
