package dev.daybook.planner.function;

import dev.daybook.planner.type.Values;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The functions that only compare their arguments. */
final class Comparisons {
    private Comparisons() {}

    static boolean holds(SqlKind comparison, Object left, Object right) {
        int order = Values.compare(left, right);
        return switch (comparison) {
            case EQUALS -> order == 0;
            case NOT_EQUALS -> order != 0;
            case LESS_THAN -> order < 0;
            case LESS_THAN_OR_EQUAL -> order <= 0;
            case GREATER_THAN -> order > 0;
            case GREATER_THAN_OR_EQUAL -> order >= 0;
            default -> throw new IllegalArgumentException("not a comparison: " + comparison);
        };
    }

    static boolean isAmong(Arguments in) {
        return IntStream.range(1, in.size()).anyMatch(i -> Values.compare(in.get(0), in.get(i)) == 0);
    }

    static @Nullable Boolean isBetween(Arguments in) {
        Object value = in.values().get(0);
        Object low = in.values().get(1);
        Object high = in.values().get(2);
        if (value == null) {
            return null;
        }
        if ((low != null && Values.compare(value, low) < 0) || (high != null && Values.compare(value, high) > 0)) {
            return false;
        }
        return (low == null || high == null) ? null : true;
    }

    static boolean areSame(Arguments in) {
        Object left = in.values().get(0);
        Object right = in.values().get(1);
        if (left == null || right == null) {
            return left == null && right == null;
        }
        return Values.compare(left, right) == 0;
    }

    static @Nullable Object last(Arguments in, Comparator<Object> order) {
        return in.values().stream().filter(Objects::nonNull).max(order).orElse(null);
    }
}
