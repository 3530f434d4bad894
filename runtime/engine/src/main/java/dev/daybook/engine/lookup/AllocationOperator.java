package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.type.Column;
import java.util.List;

/** Yields a row for each match of each row, with that match's part of the amounts. */
public final class AllocationOperator extends TableOperator {
    private final Allocation.Shares shares;
    private final List<Column> leftColumns;
    private final Operator downstream;

    public AllocationOperator(Allocation allocation, Expressions expressions, Operator downstream) {
        super(allocation, allocation.shares().match(), true, expressions);
        this.shares = allocation.shares();
        this.leftColumns = Algebra.columns(allocation.getLeft());
        this.downstream = downstream;
    }

    @Override
    public Receiver open(Worker worker) {
        LookupTable table = table();
        Matcher matcher = table.matcher();
        Projection weight = new Projection(List.of(shares.weight()));
        Receiver next = worker.receiver(downstream);
        return batch -> {
            int[] firstUnmatched = {0};
            matcher.all(batch, (leftRows, rightRows) -> {
                for (int row : leftRows) {
                    requireMatchesBefore(row, firstUnmatched[0], batch);
                    firstUnmatched[0] = row + 1;
                }
                List<Vector> columns = table.beside(batch.take(leftRows), rightRows);
                Batch pairs = new Batch(leftRows.length, List.copyOf(columns));
                FlatVector weights = weight.apply(pairs).column(0).flatten();
                checkWeights(weights, leftRows, batch);
                LargestRemainders splitter = new LargestRemainders(weights, leftRows);
                shares.amounts()
                        .forEach(amount -> columns.add(splitter.split(
                                pairs.column(amount).flatten(),
                                leftColumns.get(amount).type())));
                next.accept(new Batch(leftRows.length, columns));
            });
            requireMatchesBefore(batch.size(), firstUnmatched[0], batch);
        };
    }

    private void requireMatchesBefore(int row, int firstUnmatched, Batch left) {
        if (firstUnmatched < row) {
            throw shares.unmatched(table().describe(left, firstUnmatched)).toException();
        }
    }

    private void checkWeights(FlatVector weights, int[] leftRows, Batch left) {
        boolean anyPositive = false;
        for (int pair = 0; pair < leftRows.length; pair++) {
            int sign = weights instanceof LongVector longs
                    ? Long.signum(longs.values()[pair])
                    : ((WideVector) weights).values()[pair].signum();
            if (sign < 0 || weights.isNull(pair)) {
                Object value = Boxing.get(weights, Expressions.typeOf(shares.weight()), pair);
                throw shares.badWeight(value, table().describe(left, leftRows[pair]))
                        .toException();
            }
            anyPositive |= sign > 0;
            if (pair + 1 == leftRows.length || leftRows[pair + 1] != leftRows[pair]) {
                if (!anyPositive) {
                    throw shares.zeroTotal(table().describe(left, leftRows[pair]))
                            .toException();
                }
                anyPositive = false;
            }
        }
    }
}
