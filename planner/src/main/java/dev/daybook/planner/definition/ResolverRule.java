package dev.daybook.planner.definition;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.Text;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place to read from.
 *
 * @param when a condition on the dataset and the period; null always matches
 * @param path a file, folder or glob, which may hold tokens; with a datasource, a table
 */
public record ResolverRule(@Nullable Text when, @Nullable Text datasourceId, Text path, Map<String, String> options) {
    public ResolverRule {
        options = ImmutableMap.copyOf(options);
    }
}
