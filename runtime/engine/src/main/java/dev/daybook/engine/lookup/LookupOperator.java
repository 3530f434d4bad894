package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.StoredRows;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Terms;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.calcite.util.ImmutableIntList;

/** Adds the matching row's columns to each batch, and stops the run at a missing or ambiguous match. */
public final class LookupOperator extends TableOperator {
    private final Lookup.Match match;
    private final int leftWidth;
    private final Operator downstream;

    public LookupOperator(Lookup lookup, Expressions expressions, Operator downstream) {
        super(lookup, lookup.match(), false, expressions);
        this.match = lookup.match();
        this.leftWidth = lookup.leftWidth();
        this.downstream = downstream;
    }

    @Override
    public Receiver open(Worker worker) {
        LookupTable table = table();
        Function<Batch, int[]> matcher = table.soleMatcher();
        Condition guard = new Condition(match.guard());
        Receiver next = worker.receiver(downstream);
        Receiver work = batch -> {
            int[] wanted = match.guard().isAlwaysTrue() ? null : guard.select(batch);
            int[] matches;
            if (wanted == null || wanted.length == batch.size()) {
                matches = checked(matcher.apply(batch), batch, table);
            } else {
                matches = new int[batch.size()];
                Arrays.fill(matches, table.noRow());
                if (wanted.length > 0) {
                    Batch picked = table.keysAt(batch, wanted);
                    int[] found = checked(matcher.apply(picked), picked, table);
                    for (int i = 0; i < wanted.length; i++) {
                        matches[wanted[i]] = found[i];
                    }
                }
            }
            next.accept(new Batch(batch.size(), table.beside(batch, matches)));
        };
        return StoredRows.passing(
                work,
                next,
                ImmutableIntList.identity(leftWidth),
                table.keyColumns().union(Terms.columnsOf(match.guard())));
    }

    private int[] checked(int[] matches, Batch left, LookupTable table) {
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] < 0) {
                if (matches[row] == Matcher.SEVERAL) {
                    throw match.ambiguous(table.describe(left, row)).toException();
                } else if (match.required()) {
                    throw match.missed(table.describe(left, row)).toException();
                }
                matches[row] = table.noRow();
            }
        }
        return matches;
    }
}
