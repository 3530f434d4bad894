package dev.daybook.source;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whether the value of a period column falls in a period that a file is read for. */
record ServedPeriod(PeriodScheme scheme, Predicate<Period> serves) implements ScalarFunction {
    @Override
    public String name() {
        return "IS_SERVED";
    }

    @Override
    public Object apply(List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        return scheme.of(requireNonNull(arguments.get(0))).filter(serves).isPresent();
    }
}
