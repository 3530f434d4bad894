package dev.daybook.planner.plan;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** INTERSECT and EXCEPT, written as a count of each distinct row on either side. */
final class SetOperations {
    private final Algebra algebra;
    private final Expressions expressions;
    private final Site site;

    SetOperations(Algebra algebra, Site site) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
        this.site = site;
    }

    /** The rows of the left that are on the right too, or else those that are not. */
    RelNode compare(RelNode left, RelNode right, boolean all, boolean onRight) {
        RelNode both = algebra.union(List.of(tagged(left, all, false), tagged(right, all, true)));
        int tag = both.getRowType().getFieldCount() - 1;
        RelNode groups = algebra.aggregate(
                both,
                ImmutableBitSet.range(tag),
                Stream.of(AggregateFunction.MIN, AggregateFunction.MAX)
                        .map(function -> algebra.aggregateCall(
                                function, false, List.of(tag), new Column("$" + function, ColumnType.INTEGER), site))
                        .toList());
        RelNode kept = algebra.filter(
                groups,
                List.of(
                        expressions.compare(SqlKind.EQUALS, Algebra.field(groups, tag), side(false)),
                        expressions.compare(SqlKind.EQUALS, Algebra.field(groups, tag + 1), side(onRight))));
        return algebra.narrow(kept, ImmutableBitSet.range(left.getRowType().getFieldCount()));
    }

    /** Where duplicates count, numbering them makes each a row of its own. */
    private RelNode tagged(RelNode input, boolean all, boolean right) {
        RelNode rows = all
                ? algebra.window(
                        input,
                        new Windowing.Window(
                                ImmutableIntList.identity(input.getRowType().getFieldCount()), List.of()),
                        List.of(new WindowCall(
                                WindowCall.Kind.ROW_NUMBER,
                                List.of(),
                                0,
                                WindowCall.Option.NONE,
                                WindowCall.Frame.WHOLE,
                                new Column("$copy", ColumnType.INTEGER),
                                site)))
                : input;
        return algebra.extend(rows, side(right), "$side");
    }

    private RexNode side(boolean right) {
        return expressions.literal(right ? 1L : 0L, ColumnType.INTEGER);
    }
}
