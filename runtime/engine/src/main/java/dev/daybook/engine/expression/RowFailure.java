package dev.daybook.engine.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Booleans;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.type.ColumnType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/** The error of a failed row. Batches only mark such rows; {@link RowEvaluator} says what went wrong. */
record RowFailure(int row, DaybookException exception) {
    static final Comparator<RowFailure> EARLIEST =
            Comparator.comparingInt(RowFailure::operation).thenComparingInt(RowFailure::row);

    static RowFailure first(
            boolean[] failed,
            Batch batch,
            RexNode expression,
            BiConsumer<RexNode, IntFunction<@Nullable Object>> evaluator) {
        int row = Booleans.indexOf(failed, true);
        Map<Integer, ColumnType> types = inputTypes(expression);
        try {
            evaluator.accept(
                    expression, column -> Boxing.get(batch.column(column), requireNonNull(types.get(column)), row));
        } catch (DaybookException e) {
            return new RowFailure(row, e);
        }
        throw new IllegalStateException("fails in a batch but not on its own row: " + expression);
    }

    private int operation() {
        return exception.faults().get(0).operation();
    }

    private static Map<Integer, ColumnType> inputTypes(RexNode expression) {
        Map<Integer, ColumnType> types = new HashMap<>();
        expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                types.put(column.getIndex(), Expressions.typeOf(column));
                return column;
            }
        });
        return types;
    }
}
