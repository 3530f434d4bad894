package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * The window functions of one operation. They see all active rows, selected or not.
 *
 * <p>Expressions that are translated through {@link #scope} read the rows' columns, then any that joins add, and then
 * the windows' results. Once all of them are translated, an operation without joins needs only {@link #rows}.
 */
final class OperationWindows {
    private final Session session;
    private final Rows input;
    private final int ownWidth;
    private final int width;
    private final WindowColumns columns;

    OperationWindows(Session session, Rows input, int joinedColumns) {
        this.session = session;
        this.input = input;
        this.ownWidth = input.node().getRowType().getFieldCount();
        this.width = ownWidth + joinedColumns;
        this.columns = new WindowColumns(session.algebra(), width);
    }

    /** Rows, and a condition on them. */
    record Selection(Rows rows, RexNode condition) {
        /** The active rows that meet it. */
        Rows selected() {
            return rows.where(rows.activeAnd(condition));
        }
    }

    /** For an operation whose only expression on the rows is its selector. */
    static Selection select(Header header, @Nullable Text selector, Rows rows, Session session) {
        OperationWindows windows = new OperationWindows(session, rows, 0);
        RexNode condition = session.condition(header, selector, windows.scope(rows.entries()));
        return new Selection(windows.rows(), condition);
    }

    Scope scope(List<Scope.Entry> entries) {
        return session.scope(entries).withWindows(columns);
    }

    /** The rows, followed by the results of the windows that read no join. */
    Rows rows() {
        return input.withNode(columns.attach(input.node(), ownCalls(), deleted()));
    }

    /** Whether an expression reads no join, not even through a window. */
    boolean isOwn(RexNode value) {
        return Terms.columnsOf(value)
                .except(ImmutableBitSet.range(ownWidth))
                .except(ownCalls().shift(width))
                .isEmpty();
    }

    /** An expression, for {@link #rows} followed by the joins' columns. */
    RexNode beforeJoins(RexNode value) {
        ImmutableBitSet own = ownCalls();
        return own.isEmpty()
                ? value
                : Rewriter.moving(
                                session.expressions(),
                                column -> column < ownWidth
                                        ? column
                                        : column < width
                                                ? column + own.cardinality()
                                                : ownWidth + own.indexOf(column - width))
                        .apply(value);
    }

    /**
     * Turns {@link #rows} followed by the joins' columns into what the expressions read.
     *
     * @param complete whether all active rows are there and have been looked up, as a window on a join's columns needs
     */
    RelNode afterJoins(RelNode joined, boolean complete) {
        if (columns.size() == 0) {
            return joined;
        }
        ImmutableBitSet own = ownCalls();
        ImmutableBitSet later = ImmutableBitSet.range(columns.size()).except(own);
        if (!complete && !later.isEmpty()) {
            session.checks()
                    .add(
                            columns.siteOf(later.nth(0))
                                    .fault(
                                            ErrorCode.INVALID_EXPRESSION,
                                            "has a window over all active rows that reads a join, but not every row has a value from it")
                                    .withHint(
                                            "Copy the join's value into a column in one operation, and use the window in the next."));
        }
        int middle = ownWidth + own.cardinality();
        List<Integer> order = new ArrayList<>(ImmutableIntList.range(0, ownWidth));
        order.addAll(ImmutableIntList.range(middle, width + own.cardinality()));
        order.addAll(ImmutableIntList.range(ownWidth, middle));
        RelNode all = columns.attach(session.algebra().pick(joined, order), later, deleted());
        List<Integer> byCall = new ArrayList<>(ImmutableIntList.range(0, width));
        for (int call = 0; call < columns.size(); call++) {
            byCall.add(width + (own.get(call) ? own.indexOf(call) : own.cardinality() + later.indexOf(call)));
        }
        return session.algebra().pick(all, byCall);
    }

    private ImmutableBitSet ownCalls() {
        return ImmutableBitSet.of(IntStream.range(0, columns.size())
                .filter(call -> columns.columnsOf(call).length() <= ownWidth)
                .toArray());
    }

    private static OptionalInt deleted() {
        return OptionalInt.of(Rows.position(SystemColumn.DELETED));
    }
}
