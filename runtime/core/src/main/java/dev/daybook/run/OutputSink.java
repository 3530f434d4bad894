package dev.daybook.run;

import dev.daybook.RunResult;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.StoredRows;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Sends an output's rows to its destination, its registered dataset, or both. Parquet is encoded only once. */
final class OutputSink implements Operator {
    private final int operation;
    private final List<Column> columns;
    private final @Nullable String destination;
    private final @Nullable SliceSink slice;
    /** The destination's comes first. */
    private final List<EncodingSink> sinks = new ArrayList<>();

    OutputSink(Output output, List<Column> columns, PlannedRun planned, Registrar registrar, FolderSink.Parts ready) {
        this.operation = output.header().number();
        this.columns = columns;
        this.slice = planned.registration(output)
                .map(each -> new SliceSink(output, each, registrar))
                .orElse(null);
        Destination target = planned.destination(output).orElse(null);
        this.destination = output.destination() == null ? null : planned.destinationName(output);
        planned.table(output)
                .ifPresent(table -> sinks.add(
                        new TableSink(table, columns, planned.request().isDryRun())));
        boolean shared = slice != null
                && target != null
                && !target.isFolder()
                && target.writer().equals(SliceSink.writer());
        if (target != null && target.isFolder()) {
            sinks.add(new FolderSink(target, columns, planned.request().isDryRun(), ready));
        } else if (target != null) {
            sinks.add(new FileSink(
                    target, columns, planned.request().isDryRun(), slice != null && shared ? slice.copy() : null));
        }
        if (slice != null && !shared && (destination == null || slice.copy().isKept())) {
            sinks.add(slice.encoder(columns, target == null ? output.options() : Map.of()));
        }
    }

    /** To be called before the first row. */
    void begin() {
        sinks.forEach(EncodingSink::begin);
    }

    @Override
    public Receiver open(Worker worker) {
        List<Receiver> receivers = sinks.stream().map(sink -> sink.open(worker)).toList();
        return new Receiver() {
            @Override
            public void accept(Batch batch) {
                receivers.forEach(receiver -> receiver.accept(batch));
            }

            @Override
            public ImmutableBitSet announce(StoredRows rows) {
                return receivers.stream()
                        .map(receiver -> receiver.announce(rows))
                        .reduce(ImmutableBitSet::intersect)
                        .orElseThrow();
            }
        };
    }

    /** Puts the destination in place, and then registers. If only that fails, the cause goes to {@code unregistered}. */
    RunResult.Output publish(BiConsumer<String, DaybookException> unregistered) {
        long rows = sinks.get(0).publish();
        RunResult.Output written =
                new RunResult.Output(operation, destination, rows, Column.names(columns), null, null, null);
        if (slice == null) {
            return written;
        }
        try {
            sinks.stream().skip(1).forEach(EncodingSink::publish);
            return written.registeredAs(slice.name(), slice.register(rows).orElse(null));
        } catch (DaybookException e) {
            if (destination == null) {
                throw e;
            }
            unregistered.accept(slice.name(), e);
            return written;
        }
    }

    void close() {
        sinks.forEach(EncodingSink::close);
        if (slice != null) {
            slice.copy().close();
        }
    }
}
