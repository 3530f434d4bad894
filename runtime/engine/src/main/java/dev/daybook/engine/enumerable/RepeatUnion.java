package dev.daybook.engine.enumerable;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Progress;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Recursion;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.EnumerableDefaults;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.Functions;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Recursion}. Each round is a dataflow of its own, and its rows are passed on before the next begins. */
public final class RepeatUnion {
    private static final int MOST_ROUNDS = 100_000;
    private static final int UNTIL_NO_ROWS = -1;

    private final BoxedRows boxing;
    private final Recursion.Rounds rounds;
    private final Dataflow flow;
    private final Memory.Claim claim;
    private final List<List<@Nullable Object>> added = new ArrayList<>();
    private Batch previous;
    private int count;

    /** Of the rows that are remembered, to tell which are new. */
    private long bytesSeen;

    public RepeatUnion(List<Column> columns, Recursion.Rounds rounds, Dataflow flow) {
        this.boxing = new BoxedRows(columns);
        this.rounds = rounds;
        this.flow = flow;
        this.claim = flow.memory().claim();
        this.previous = boxing.batch(added);
    }

    /** The rows that the last round added. */
    public Batch previous() {
        return previous;
    }

    /** {@code round} adds to a dataflow the stages that push one round's rows into an operator. */
    public Task task(Batch first, BiConsumer<Dataflow, Operator> round) {
        return (worker, receiver) -> {
            List<List<@Nullable Object>> seed = new ArrayList<>();
            box(first, seed);
            long seedBytes = bytes(seed);
            Iterable<List<@Nullable Object>> later = () -> {
                endRound(seedBytes);
                Task.covering(previous.size(), 1, previous::take).forEach(task -> task.run(worker, receiver));
                return previous.size() > 0 && worker.isWanted()
                        ? compute(round, worker).iterator()
                        : Collections.emptyIterator();
            };
            Enumerable<List<@Nullable Object>> rows = EnumerableDefaults.repeatUnion(
                    Linq4j.asEnumerable(seed),
                    Linq4j.asEnumerable(later),
                    UNTIL_NO_ROWS,
                    rounds.all(),
                    Functions.identityComparer(),
                    null);
            // An iterator would look ahead, and begin a round before the last row of this one is in.
            try (Enumerator<List<@Nullable Object>> each = rows.enumerator()) {
                while (each.moveNext()) {
                    added.add(each.current());
                }
            }
            claim.resize(0);
        };
    }

    private void endRound(long seedBytes) {
        long bytes = bytes(added);
        bytesSeen = rounds.all() ? bytes : bytesSeen + bytes;
        claim.resize(seedBytes + bytesSeen);
        previous = boxing.batch(added);
        added.clear();
    }

    private List<List<@Nullable Object>> compute(BiConsumer<Dataflow, Operator> round, Worker worker) {
        if (++count > MOST_ROUNDS) {
            throw rounds.site()
                    .fault(
                            ErrorCode.LIMIT_EXCEEDED,
                            "is still adding rows to \"" + rounds.name() + "\" after " + MOST_ROUNDS + " rounds")
                    .withHint("end it with a WHERE; if the rows form a cycle, write UNION in place of UNION ALL")
                    .toException();
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Dataflow own = flow.onSameBudget();
        own.startTree(0);
        own.until(() -> !worker.isWanted(), () -> round.accept(own, only -> batch -> box(batch, rows)));
        DaybookException failure = Execution.run(own, 1, Progress.IGNORED).failure();
        if (failure != null) {
            throw failure;
        }
        return rows;
    }

    private void box(Batch batch, List<List<@Nullable Object>> rows) {
        for (int row = 0; row < batch.size(); row++) {
            rows.add(boxing.row(batch, row));
            claim.add(BoxedRows.bytes(Util.last(rows)));
        }
    }

    private static long bytes(List<List<@Nullable Object>> rows) {
        return rows.stream().mapToLong(BoxedRows::bytes).sum();
    }
}
