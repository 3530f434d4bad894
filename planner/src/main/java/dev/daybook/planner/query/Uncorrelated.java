package dev.daybook.planner.query;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Rewriter;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A subquery as rows that do not depend on the outer row. The expressions read their columns, and placeholders.
 *
 * @param values the subquery's columns
 * @param terms pick the rows that belong to an outer row
 * @param having null unless the subquery is a total, which has one row even where the terms pick none. The values are then
 *     right on a row of NULLs too, and this is whether that one row is kept
 */
record Uncorrelated(
        RelNode rows,
        List<RexNode> values,
        List<RexNode> terms,
        @Nullable RexNode having) {
    static Uncorrelated of(RelNode rows) {
        return new Uncorrelated(rows, Bound.fields(rows), List.of(), null);
    }

    /** Rewrites expressions on the subquery's columns for the rows. */
    Rewriter expanding(Expressions expressions) {
        return Rewriter.substituting(expressions, values::get);
    }

    Uncorrelated selecting(List<RexNode> items, Expressions expressions) {
        return new Uncorrelated(rows, expanding(expressions).apply(items), terms, having);
    }
}
