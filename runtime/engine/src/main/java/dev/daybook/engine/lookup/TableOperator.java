package dev.daybook.engine.lookup;

import static java.util.Objects.requireNonNull;

import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import java.util.function.Supplier;
import org.apache.calcite.rel.BiRel;
import org.jspecify.annotations.Nullable;

/** An operator that first takes all rows of its right side, and then looks in them for each row of its left. */
public abstract class TableOperator implements Operator {
    private final RowStore store;
    private final Supplier<LookupTable> indexing;
    private @Nullable LookupTable table;

    TableOperator(BiRel node, Lookup.Match match, boolean inOrder, Expressions expressions) {
        RowStore rows = new RowStore(Algebra.columns(node.getRight()));
        this.store = rows;
        this.indexing = () -> new LookupTable(rows, node, match, inOrder, expressions);
    }

    /** Takes the rows to look in. */
    public final Operator rightSide() {
        return store;
    }

    /** To be called between the last row of the right side and the first of the left. */
    public final void index() {
        table = indexing.get();
    }

    final LookupTable table() {
        return requireNonNull(table);
    }
}
