package dev.daybook.tests.differential;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values by column name. A column that was never set is NULL. */
final class Row {
    private final Map<String, @Nullable Object> values = new HashMap<>();

    @Nullable
    Object get(String name) {
        return values.get(name);
    }

    Row set(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    Row setAll(Row other) {
        values.putAll(other.values);
        return this;
    }
}
