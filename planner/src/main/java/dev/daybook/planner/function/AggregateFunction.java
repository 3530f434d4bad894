package dev.daybook.planner.function;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/** The aggregates that plans hold; the dialect writes the others in terms of these. All skip NULLs. */
public enum AggregateFunction {
    SUM,
    COUNT,
    MIN,
    MAX,
    /** Strings a group's texts together. Each begins with its place and a space, which set the order and are dropped. */
    LISTAGG;

    /** The argument is null for {@code COUNT(*)}. */
    public ColumnType resultType(@Nullable ColumnType argument) {
        if (this == COUNT) {
            return ColumnType.INTEGER;
        }
        ColumnType type = requireNonNull(argument);
        return (this == SUM && type.isExact()) ? ColumnType.decimal(ColumnType.MAX_PRECISION, type.scale()) : type;
    }
}
