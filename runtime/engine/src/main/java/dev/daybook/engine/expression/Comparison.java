package dev.daybook.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The six comparisons, each as the set of orders in which it holds. */
enum Comparison implements ScalarFunction {
    LESS(0b001),
    EQUAL(0b010),
    LESS_OR_EQUAL(0b011),
    GREATER(0b100),
    NOT_EQUAL(0b101),
    GREATER_OR_EQUAL(0b110);

    private final int orders;

    Comparison(int orders) {
        this.orders = orders;
    }

    static Comparison of(SqlKind kind) {
        return switch (kind) {
            case LESS_THAN -> LESS;
            case EQUALS -> EQUAL;
            case LESS_THAN_OR_EQUAL -> LESS_OR_EQUAL;
            case GREATER_THAN -> GREATER;
            case NOT_EQUALS -> NOT_EQUAL;
            case GREATER_THAN_OR_EQUAL -> GREATER_OR_EQUAL;
            default -> throw new IllegalArgumentException("not a comparison: " + kind);
        };
    }

    @Override
    public Object apply(List<@Nullable Object> arguments, List<ColumnType> types, ColumnType result) {
        return holds(Values.compare(requireNonNull(arguments.get(0)), requireNonNull(arguments.get(1))));
    }

    /** Whether it holds between values whose order is negative, zero or positive. */
    boolean holds(int order) {
        return (orders >> (Integer.signum(order) + 1) & 1) != 0;
    }

    /** The comparison that holds when the operands change sides. */
    Comparison mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case GREATER -> LESS;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            case EQUAL, NOT_EQUAL -> this;
        };
    }
}
