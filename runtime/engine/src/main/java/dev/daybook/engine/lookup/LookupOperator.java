package dev.daybook.engine.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Adds the matching row's columns to each batch, and stops the run at a missing or ambiguous match. */
public final class LookupOperator implements Operator {
    private final Lookup lookup;
    private final Lookup.Match match;
    private final MatchKeys keys;
    private final RowStore store;
    private final ImmutableBitSet keyColumns;
    private final Operator downstream;
    private @Nullable LookupTable table;

    public LookupOperator(Lookup lookup, Expressions expressions, Operator downstream) {
        this.lookup = lookup;
        this.match = lookup.match();
        this.keys = MatchKeys.of(lookup, expressions);
        this.store = new RowStore(Algebra.columns(lookup.getRight()));
        this.keyColumns = Terms.columnsOf(match.condition()).get(0, lookup.leftWidth());
        this.downstream = downstream;
    }

    /** Takes the rows to look up in. */
    public Operator rightSide() {
        return store;
    }

    /** To be called between the last row of the right side and the first of the left. */
    public void index() {
        table = new LookupTable(store, lookup, keys);
    }

    @Override
    public Receiver open(Worker worker) {
        LookupTable rows = requireNonNull(table);
        Function<Batch, int[]> matcher = rows.matcher();
        Condition guard = new Condition(match.guard());
        Receiver next = worker.receiver(downstream);
        return batch -> {
            int[] wanted = match.guard().isAlwaysTrue() ? null : guard.select(batch);
            int[] matches;
            if (wanted == null || wanted.length == batch.size()) {
                matches = checked(matcher.apply(batch), batch, rows.noRow());
            } else {
                matches = new int[batch.size()];
                Arrays.fill(matches, rows.noRow());
                if (wanted.length > 0) {
                    Batch picked = keysAt(batch, wanted);
                    int[] found = checked(matcher.apply(picked), picked, rows.noRow());
                    for (int i = 0; i < wanted.length; i++) {
                        matches[wanted[i]] = found[i];
                    }
                }
            }
            List<Vector> columns = new ArrayList<>(batch.columns());
            columns.addAll(rows.at(matches));
            next.accept(new Batch(batch.size(), columns));
        };
    }

    /** The given rows, with only the columns that the condition reads filled in. */
    private Batch keysAt(Batch batch, int[] rows) {
        Vector[] columns = new Vector[batch.columns().size()];
        for (int column : keyColumns) {
            columns[column] = batch.column(column).take(rows);
        }
        return new Batch(rows.length, Arrays.asList(columns));
    }

    private int[] checked(int[] matches, Batch left, int noRow) {
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] < 0) {
                if (matches[row] == Matcher.SEVERAL) {
                    throw fault(ErrorCode.LOOKUP_AMBIGUOUS, "more than one row", left, row)
                            .withHint("Narrow \"on\", or give the join a source_selector or an aggregation.")
                            .toException();
                } else if (match.required()) {
                    throw fault(ErrorCode.LOOKUP_MISSED, "no row", left, row)
                            .withHint("Add the missing row, or set \"required: false\" on the join to get NULLs.")
                            .toException();
                }
                matches[row] = noRow;
            }
        }
        return matches;
    }

    private Fault fault(ErrorCode code, String found, Batch left, int row) {
        List<Column> columns = Algebra.columns(lookup.getLeft());
        String key = keyColumns.asList().stream()
                .map(index -> columns.get(index).name() + " = "
                        + Values.quote(Boxing.get(
                                left.column(index), columns.get(index).type(), row)))
                .collect(joining(", "));
        return match.site()
                .fault(
                        code,
                        "finds " + found + " of \"" + match.dataset() + "\"" + (key.isEmpty() ? "" : " for " + key));
    }
}
