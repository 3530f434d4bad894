package dev.daybook.engine.sort;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.Footprint;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that a sort would put first. Once a worker has enough, it takes only those that beat its last. */
public final class TopRows implements Operator {
    /** Past this, sorting again and again costs more than sorting everything once. */
    public static final int MAX_COUNT = 1 << 17;

    private static final int LEAST_SURPLUS = 1024;

    private final List<Column> columns;
    private final List<RelFieldCollation> keys;
    private final int count;
    private final Expressions expressions;
    private final Queue<Candidates> candidates = new ConcurrentLinkedQueue<>();

    public TopRows(List<Column> input, List<RelFieldCollation> keys, int count, Expressions expressions) {
        this.columns = ImmutableList.<Column>builder()
                .addAll(input)
                .add(new Column("$task", ColumnType.INTEGER))
                .build();
        // The task's number settles ties between workers.
        this.keys = ImmutableList.<RelFieldCollation>builder()
                .addAll(keys)
                .add(new RelFieldCollation(input.size()))
                .build();
        this.count = count;
        this.expressions = expressions;
    }

    @Override
    public Receiver open(Worker worker) {
        Candidates own = new Candidates(worker);
        candidates.add(own);
        return own;
    }

    /** The rows in order, after the last has come. */
    public Batch result() {
        Batch top =
                best(candidates.stream().flatMap(own -> own.batches.stream()).toList());
        return top.pick(ImmutableIntList.identity(columns.size() - 1));
    }

    private Batch best(List<Batch> batches) {
        Batch all = Concatenation.of(batches, columns);
        return all.take(Arrays.copyOf(RowOrder.of(all, keys), Math.min(count, all.size())));
    }

    /** Holds for the rows that sort strictly before the last of the given ones. */
    private RexNode beating(Batch best) {
        RexNode before = expressions.bool(false);
        for (RelFieldCollation key : Lists.reverse(keys.subList(0, keys.size() - 1))) {
            ColumnType type = columns.get(key.getFieldIndex()).type();
            RexNode value = expressions.ref(key.getFieldIndex(), type);
            Object last = Boxing.get(best.column(key.getFieldIndex()), type, best.size() - 1);
            boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            RexNode ahead;
            RexNode tied;
            if (last == null) {
                ahead = nullsFirst ? expressions.bool(false) : expressions.isNotNull(value);
                tied = expressions.isNull(value);
            } else {
                RexNode bound = expressions.literal(last, type);
                SqlKind comparison = key.getDirection().isDescending() ? SqlKind.GREATER_THAN : SqlKind.LESS_THAN;
                ahead = expressions.or(List.of(
                        expressions.compare(comparison, value, bound),
                        nullsFirst ? expressions.isNull(value) : expressions.bool(false)));
                tied = expressions.compare(SqlKind.EQUALS, value, bound);
            }
            before = expressions.or(List.of(ahead, expressions.and(List.of(tied, before))));
        }
        return before;
    }

    private final class Candidates implements Receiver {
        private final Worker worker;
        private final Memory.Claim claim;
        private final List<Batch> batches = new ArrayList<>();
        private Footprint footprint = new Footprint();
        private @Nullable Condition contender;
        private int size;

        Candidates(Worker worker) {
            this.worker = worker;
            this.claim = worker.memory().claim();
        }

        @Override
        public void accept(Batch batch) {
            Batch rows = contender == null ? batch : batch.take(contender.select(batch));
            if (rows.size() == 0) {
                return;
            }
            keep(rows.with(List.of(ConstantVector.of(ColumnType.INTEGER, worker.taskNumber(), rows.size()))));
            if (size >= count + Math.max(count, LEAST_SURPLUS)) {
                Batch best = best(batches);
                batches.clear();
                size = 0;
                footprint = new Footprint();
                claim.resize(0);
                keep(best);
                contender = new Condition(beating(best));
            }
        }

        /** Copies the rows, or a few of them would keep whole pages and dictionaries alive. */
        private void keep(Batch rows) {
            Batch copy = new Batch(
                    rows.size(),
                    rows.columns().stream()
                            .map(column -> Concatenation.detached(column.flatten()))
                            .toList());
            claim.add(footprint.add(copy));
            batches.add(copy);
            size += copy.size();
        }
    }
}
