package dev.daybook.planner.function;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, read as the classes that its signature guarantees. */
record Arguments(List<@Nullable Object> values, List<ColumnType> types, ColumnType result) {
    int size() {
        return values.size();
    }

    Object get(int index) {
        return requireNonNull(values.get(index));
    }

    String text(int index) {
        return (String) get(index);
    }

    long integer(int index) {
        return (Long) get(index);
    }

    BigDecimal exact(int index) {
        return Values.toDecimal(get(index));
    }

    double real(int index) {
        return (Double) get(index);
    }

    DateUnit unit() {
        return DateUnit.valueOf(text(0));
    }
}
