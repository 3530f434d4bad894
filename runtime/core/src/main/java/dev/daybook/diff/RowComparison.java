package dev.daybook.diff;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Parallel;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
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
    /** Enough for the largest band of a wide table. */
    private static final long HEAP_FOR_A_BAND = 1L << 30;

    private final Queries queries;
    private final Algebra algebra;
    private final Expressions expressions;
    private final RelNode old;
    private final RelNode now;
    private final List<Integer> key;
    private final int width;

    private RowComparison(Queries queries, StoredTable before, StoredTable after, RexNode band, List<Integer> key) {
        this.queries = queries;
        this.algebra = queries.algebra();
        this.expressions = algebra.expressions();
        this.old = algebra.filter(queries.scan(before), band);
        this.now = algebra.filter(queries.scan(after), band);
        this.key = key;
        this.width = before.columns().size() - 1;
    }

    static void compare(Queries queries, StoredTable before, StoredTable after, Tally tally) {
        // Parquet files state their numbers of rows, so these estimates are exact.
        if (before.estimatedRows() == 0 || after.estimatedRows() == 0) {
            queries.first(queries.scan(before), tally.examples()).forEach(row -> tally.removed(1, () -> row));
            queries.first(queries.scan(after), tally.examples()).forEach(row -> tally.added(1, () -> row));
            tally.unread(
                    Math.max(0, after.estimatedRows() - tally.examples()),
                    Math.max(0, before.estimatedRows() - tally.examples()));
            return;
        }
        // Unique old keys keep a join small. An old row that is then matched twice shows in the sums, and is rare.
        Tally found = compareBands(queries, before, after, tally, band -> band.isUnique(band.old));
        if (before.estimatedRows() + found.growth() != after.estimatedRows()) {
            found = compareBands(
                    queries, before, after, tally, band -> band.isUnique(band.now) && band.isUnique(band.old));
        }
        tally.addAll(found);
    }

    private static Tally compareBands(
            Queries queries, StoredTable before, StoredTable after, Tally model, Predicate<RowComparison> joins) {
        List<Integer> key = model.key();
        List<Integer> candidates =
                key.isEmpty() ? ImmutableIntList.identity(before.columns().size() - 1) : key;
        List<RexNode> bands =
                Bands.of(before, after, candidates, queries.algebra().expressions());
        // A band for each core leaves none idle while a table is built, and no groups to merge.
        int cores = Execution.defaultThreads();
        boolean sideBySide = bands.size() > 1 && Runtime.getRuntime().maxMemory() / cores >= HEAP_FOR_A_BAND;
        int threads = sideBySide ? Math.max(1, cores / (bands.size() - 1)) : cores;
        List<Tally> tallies = Stream.generate(model::blank).limit(bands.size()).toList();
        AtomicBoolean failed = new AtomicBoolean();
        Parallel.each(bands.size(), sideBySide ? before.estimatedRows() : 0, index -> {
            if (failed.get()) {
                return;
            }
            try {
                RowComparison band = new RowComparison(new Queries(threads), before, after, bands.get(index), key);
                if (!key.isEmpty() && joins.test(band)) {
                    band.join(tallies.get(index));
                } else {
                    band.cancel(tallies.get(index));
                }
            } catch (RuntimeException e) {
                failed.set(true);
                throw e;
            }
        });
        Tally all = model.blank();
        tallies.forEach(all::addAll);
        return all;
    }

    private boolean isUnique(RelNode rows) {
        AggregateCall count = algebra.aggregateCall(
                AggregateFunction.COUNT, false, List.of(), new Column("$count", ColumnType.INTEGER), Queries.SITE);
        RelNode counts = algebra.aggregate(algebra.pick(rows, key), ImmutableBitSet.range(key.size()), List.of(count));
        RexNode repeated = expressions.compare(SqlKind.GREATER_THAN, Algebra.field(counts, key.size()), integer(1));
        return queries.first(algebra.filter(counts, repeated), 1).isEmpty();
    }

    /** Each result row has the new row, the old row, and for each column a mark that is NULL unless it changed. */
    private void join(Tally tally) {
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
    private void cancel(Tally tally) {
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
