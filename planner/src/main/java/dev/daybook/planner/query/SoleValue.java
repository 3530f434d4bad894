package dev.daybook.planner.query;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The value of a subquery that a CASE or the like may skip. Several rows fail only the rows that use it. */
enum SoleValue implements ScalarFunction {
    SEVERAL_ROWS;

    /** One row with the subquery's one column. */
    static Bound of(Bound subquery, Binding binding) {
        Algebra algebra = binding.algebra();
        Expressions expressions = binding.expressions();
        RexNode written = binding.usable(subquery.values().get(0), subquery.node());
        ColumnType type = Expressions.typeOf(written);
        RelNode total = algebra.aggregate(
                Bound.project(algebra, subquery.node(), List.of(written)),
                ImmutableBitSet.of(),
                List.of(
                        algebra.aggregateCall(
                                AggregateFunction.MIN, false, List.of(0), new Column("$value", type), binding.site()),
                        algebra.aggregateCall(
                                AggregateFunction.COUNT,
                                false,
                                List.of(),
                                new Column("$rows", ColumnType.INTEGER),
                                binding.site())));
        RexNode count = Algebra.field(total, 1);
        return new Bound(
                total,
                List.of(expressions.caseWhen(
                        expressions.compare(SqlKind.GREATER_THAN, count, expressions.literal(1L, ColumnType.INTEGER)),
                        expressions.call(SEVERAL_ROWS, type, binding.site(), List.of(count)),
                        Algebra.field(total, 0))));
    }

    @Override
    public Object apply(List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        throw new ValueException(ErrorCode.BAD_DATA, Joining.SEVERAL_ROWS);
    }
}
