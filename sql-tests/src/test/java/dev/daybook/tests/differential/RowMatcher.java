package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the outputs of one run with the reference's, learning the values that the run made up. */
final class RowMatcher {
    private final BiMap<Expected.Generated, Object> generated = HashBiMap.create();

    void assertSame(String output, List<List<@Nullable Object>> actual, List<List<@Nullable Object>> expected) {
        for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
            for (int column = 0; column < expected.get(row).size(); column++) {
                if (!matches(actual.get(row).get(column), expected.get(row).get(column))) {
                    fail(
                            "%s, row %d, column %d:%n  expected %s%n  but was  %s",
                            output, row, column, expected.get(row), actual.get(row));
                }
            }
        }
        assertThat(actual.size()).as("rows of %s", output).isEqualTo(expected.size());
    }

    private boolean matches(@Nullable Object actual, @Nullable Object expected) {
        if (actual != null && expected instanceof Expected.Generated token) {
            if (!generated.containsKey(token) && !generated.containsValue(actual)) {
                generated.put(token, actual);
            }
            return actual.equals(generated.get(token));
        }
        // Either zero may stand for a group that has both. Decimals must agree in scale too.
        return expected instanceof Double
                ? Objects.equals(Order.canonical(actual), Order.canonical(expected))
                : Objects.equals(actual, expected);
    }
}
