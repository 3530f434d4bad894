package dev.daybook.tests.differential;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for a value that could not be computed. It fails the run only if something needs that value. */
record Failure(Set<Cause> causes) {
    record Cause(int operation, String code) {}

    /** All the failures among some values as one, or null if there are none. */
    static @Nullable Failure among(List<? extends @Nullable Object> values) {
        Failure found = null;
        for (Object value : values) {
            if (value instanceof Failure failure) {
                found = found == null ? failure : new Failure(Set.copyOf(Sets.union(found.causes, failure.causes)));
            }
        }
        return found;
    }
}
