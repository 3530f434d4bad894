package dev.daybook.engine.join;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Sieve;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.lookup.MatchIndex;
import dev.daybook.engine.lookup.Matcher;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the left rows of a join, after all of its right ones. */
public final class JoinOperator implements Operator {
    private final Joining join;
    private final Joining.Kind kind;
    private final Expressions expressions;
    private final Operator downstream;
    private final RowStore store;
    private @Nullable BuildSide built;
    private @Nullable MarkProbe marks;

    public JoinOperator(Joining join, Expressions expressions, Operator downstream) {
        this.join = join;
        this.kind = join.match().kind();
        this.expressions = expressions;
        this.downstream = downstream;
        this.store = new RowStore(Algebra.columns(join.getRight()));
    }

    /** Whether some right rows are yielded only after the last left row, by {@link #remainder}. */
    public static boolean tracksRight(Joining.Kind kind) {
        return kind.keepsUnmatchedRight() || kind == Joining.Kind.RIGHT_SEMI;
    }

    public Operator rightSide() {
        return store;
    }

    /** To be called between the last row of the right side and the first of the left. */
    public void index() {
        built = new BuildSide(store, join, expressions);
        marks = kind == Joining.Kind.MARK ? new MarkProbe(built, join, expressions) : null;
    }

    /** See {@link MatchIndex#sieve}. */
    public Optional<Sieve> sieve(int key, int column) {
        return built == null ? Optional.empty() : built.index().sieve(key, column);
    }

    @Override
    public Receiver open(Worker worker) {
        BuildSide right = requireNonNull(built);
        Matcher matcher = right.index().matcher();
        Receiver next = worker.receiver(downstream);
        return switch (kind) {
            case SEMI, ANTI ->
                batch -> {
                    int[] rows = Gather.where(matcher.any(batch, worker::isWanted), kind == Joining.Kind.SEMI);
                    if (rows.length > 0) {
                        next.accept(rows.length == batch.size() ? batch : batch.take(rows));
                    }
                };
            case RIGHT_SEMI, RIGHT_ANTI -> batch -> matcher.markMatched(batch, right.matched(), worker::isWanted);
            case MARK -> requireNonNull(marks).receiver(worker, next);
            default -> new PairProbe(right, join.match(), worker, next);
        };
    }

    public List<Task> remainder(int workers) {
        BuildSide right = requireNonNull(built);
        int[] rows = Gather.where(right.matched(), kind == Joining.Kind.RIGHT_SEMI);
        List<Column> left = kind.yieldsLeftColumns() ? Algebra.columns(join.getLeft()) : List.of();
        return Task.covering(
                rows.length, workers, some -> Batch.ofNulls(left, some.length).with(right.at(Gather.ints(rows, some))));
    }
}
