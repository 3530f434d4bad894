package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the model's values compare. NaN equals itself and is above all numbers, and the two zeros are equal. */
final class Order {
    private Order() {}

    static int compare(Object left, Object right) {
        if (left instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) right);
        } else if (left instanceof Double number) {
            return Double.compare(number + 0.0, (Double) right + 0.0);
        } else if (left instanceof String text) {
            return Arrays.compareUnsigned(
                    text.getBytes(StandardCharsets.UTF_8), ((String) right).getBytes(StandardCharsets.UTF_8));
        } else if (left instanceof LocalDate day) {
            return day.compareTo((LocalDate) right);
        }
        return Boolean.compare((Boolean) left, (Boolean) right);
    }

    static Comparator<Row> by(List<Step.Ordering> keys) {
        return (first, second) -> {
            for (Step.Ordering key : keys) {
                Object left = first.get(key.field().name());
                Object right = second.get(key.field().name());
                int order = left == null || right == null
                        ? Boolean.compare(left == null, right == null) * (key.nullsFirst() ? -1 : 1)
                        : compare(left, right) * (key.descending() ? -1 : 1);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        };
    }

    /** A form under which values that compare as equal are equal objects. */
    static @Nullable Object canonical(@Nullable Object value) {
        if (value instanceof Double number) {
            return number + 0.0;
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }
}
