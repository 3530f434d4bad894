package dev.daybook.diff;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.run.Fetcher;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows of two tables with the same columns. Equal rows cancel one for one; of the rest, a key's only old row
 * and only new row make a change. Where no key repeats, a join finds just that, and is much quicker.
 */
final class RowComparison {
    private final Queries queries;
    private final Algebra algebra;
    private final Expressions expressions;
    private final StoredTable before;
    private final StoredTable after;
    private final Tally tally;
    private final List<Integer> key;
    private final int width;

    RowComparison(Queries queries, StoredTable before, StoredTable after, Tally tally) {
        this.queries = queries;
        this.algebra = queries.algebra();
        this.expressions = algebra.expressions();
        this.before = before;
        this.after = after;
        this.tally = tally;
        this.key = tally.key();
        this.width = before.columns().size() - 1;
    }

    void compare() {
        // Parquet files state their numbers of rows, so these estimates are exact.
        if (before.estimatedRows() == 0 || after.estimatedRows() == 0) {
            queries.first(queries.scan(before), tally.examples()).forEach(row -> tally.removed(1, () -> row));
            queries.first(queries.scan(after), tally.examples()).forEach(row -> tally.added(1, () -> row));
            tally.unread(
                    Math.max(0, after.estimatedRows() - tally.examples()),
                    Math.max(0, before.estimatedRows() - tally.examples()));
            return;
        }
        for (RexNode band :
                Bands.of(before, after, key.isEmpty() ? ImmutableIntList.identity(width) : key, expressions)) {
            RelNode old = algebra.filter(queries.scan(before), band);
            RelNode now = algebra.filter(queries.scan(after), band);
            if (key.isEmpty() || repeatsKey(old) || repeatsKey(now)) {
                cancel(old, now);
            } else {
                join(old, now);
            }
        }
    }

    private boolean repeatsKey(RelNode rows) {
        AggregateCall count = algebra.aggregateCall(
                AggregateFunction.COUNT, false, List.of(), new Column("$count", ColumnType.INTEGER), Queries.SITE);
        RelNode counts = algebra.aggregate(algebra.pick(rows, key), ImmutableBitSet.range(key.size()), List.of(count));
        RexNode repeated = expressions.compare(SqlKind.GREATER_THAN, Algebra.field(counts, key.size()), integer(1));
        return !queries.first(algebra.filter(counts, repeated), 1).isEmpty();
    }

    /** Each result row has the new row, the old row, and for each column a mark that is NULL unless it changed. */
    private void join(RelNode old, RelNode now) {
        RexNode yes = expressions.bool(true);
        List<Column> columns = Algebra.columns(now);
        List<RexNode> same = IntStream.range(0, width)
                .mapToObj(index -> expressions.isNotDistinct(
                        expressions.ref(index, columns.get(index).type()),
                        expressions.ref(width + 1 + index, columns.get(index).type())))
                .toList();
        RelNode pairs = algebra.join(
                algebra.extend(now, yes, "$new"),
                algebra.extend(old, yes, "$old"),
                Joining.Kind.FULL,
                expressions.and(Lists.transform(key, same::get)),
                Queries.SITE);
        int newMark = width;
        int oldMark = 2 * width + 1;
        List<RexNode> unchanged = new ArrayList<>(List.of(
                expressions.isNotNull(Algebra.field(pairs, newMark)),
                expressions.isNotNull(Algebra.field(pairs, oldMark))));
        List<Integer> others = IntStream.range(0, width)
                .filter(index -> !key.contains(index))
                .boxed()
                .toList();
        others.forEach(index -> unchanged.add(same.get(index)));
        RelNode marked = algebra.filter(pairs, expressions.not(expressions.and(unchanged)));
        List<RexNode> values = new ArrayList<>(
                Lists.transform(ImmutableIntList.identity(oldMark + 1), index -> Algebra.field(pairs, index)));
        others.forEach(index ->
                values.add(expressions.caseWhen(same.get(index), expressions.literal(null, ColumnType.BOOLEAN), yes)));
        List<String> names = Lists.transform(ImmutableIntList.identity(values.size()), index -> "$" + index);
        queries.forEachBatch(algebra.project(marked, values, List.copyOf(names)), batch -> {
            Batch newRows = batch.pick(ImmutableIntList.range(0, newMark));
            Batch oldRows = batch.pick(ImmutableIntList.range(newMark + 1, oldMark));
            for (int index = 0; index < batch.size(); index++) {
                int row = index;
                if (batch.column(oldMark).isNull(row)) {
                    tally.added(1, () -> Fetcher.row(newRows, columns, row));
                } else if (batch.column(newMark).isNull(row)) {
                    tally.removed(1, () -> Fetcher.row(oldRows, columns, row));
                } else {
                    for (int other = 0; other < others.size(); other++) {
                        if (!batch.column(oldMark + 1 + other).isNull(row)) {
                            tally.differs(others.get(other));
                        }
                    }
                    tally.changed(() -> Fetcher.row(oldRows, columns, row), () -> Fetcher.row(newRows, columns, row));
                }
            }
        });
    }

    /** Each result row is a distinct row, and how many more of it there are than there were. */
    private void cancel(RelNode old, RelNode now) {
        RelNode signed = algebra.union(
                List.of(algebra.extend(old, integer(-1), "$sign"), algebra.extend(now, integer(1), "$sign")));
        RelNode net = algebra.aggregate(signed, ImmutableBitSet.range(width), List.of(queries.sum(signed, width)));
        RelNode rest =
                algebra.filter(net, expressions.compare(SqlKind.NOT_EQUALS, Algebra.field(net, width), integer(0)));
        List<RelFieldCollation> order = Stream.concat(
                        key.stream(), IntStream.range(0, width).boxed())
                .distinct()
                .map(RelFieldCollation::new)
                .toList();
        List<Column> columns = Algebra.columns(rest);
        Pairing pairing = new Pairing(tally);
        queries.forEachBatch(algebra.sort(rest, order), batch -> {
            for (int index = 0; index < batch.size(); index++) {
                List<@Nullable Object> row = Fetcher.row(batch, columns, index);
                pairing.add(row.subList(0, width), ((Number) requireNonNull(row.get(width))).longValue());
            }
        });
        pairing.endKey();
    }

    private RexNode integer(long value) {
        return expressions.literal(value, ColumnType.INTEGER);
    }
}
