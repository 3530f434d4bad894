package dev.daybook.planner.function;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reference definition of a function, on boxed values. Folding calls it, and a kernel must agree with it. */
public interface ScalarFunction {
    String name();

    /** Safe to call from several threads. Throws {@link ValueException} for a value that has no result. */
    @Nullable
    Object apply(List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType);

    /** Whether any NULL argument makes the result NULL, without a call of {@link #apply}. */
    default boolean isStrict() {
        return true;
    }
}
