package dev.daybook.engine.flow;

import static java.util.stream.Collectors.joining;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Counts the rows or groups for which an assertion does not hold, and reports the first few when all have come. */
public final class AssertionSink implements Operator {
    private static final int EXAMPLES = Tree.Checked.EXAMPLES;

    private final Tree.Checked target;
    private final List<Column> columns;
    private final LongAdder count = new LongAdder();
    private final List<String> examples = new CopyOnWriteArrayList<>();

    public AssertionSink(Tree.Checked target, List<Column> columns) {
        this.target = target;
        this.columns = columns;
    }

    @Override
    public Receiver open(Worker worker) {
        List<String> ofTask = new ArrayList<>();
        return batch -> {
            count.add(batch.size());
            if (examples.size() >= EXAMPLES) {
                return;
            }
            if (ofTask.isEmpty()) {
                worker.atTaskEnd(() -> {
                    List<String> found = List.copyOf(ofTask);
                    ofTask.clear();
                    worker.inOrder(
                            0,
                            () -> examples.addAll(
                                    found.subList(0, Math.min(found.size(), EXAMPLES - examples.size()))));
                });
            }
            for (int row = 0; row < batch.size() && ofTask.size() < EXAMPLES; row++) {
                ofTask.add(describe(batch, row));
            }
        };
    }

    private String describe(Batch batch, int row) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> columns.get(index).name() + " = "
                        + Values.quote(Boxing.get(
                                batch.column(index), columns.get(index).type(), row)))
                .collect(joining(", "));
    }

    public long count() {
        return count.sum();
    }

    /** Throws if the assertion failed, unless it only warns. */
    void finish(Consumer<String> warnings) {
        long offenders = count();
        if (offenders == 0) {
            return;
        }
        Fault fault = target.fault(offenders, examples);
        if (target.assertion().severity() == Assert.Severity.ERROR) {
            throw fault.toException();
        }
        warnings.accept(fault.description());
    }
}
