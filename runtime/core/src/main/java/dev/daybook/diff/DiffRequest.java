package dev.daybook.diff;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to compare. Each method that sets something returns a changed copy.
 *
 * @param before as in {@code closed@1}; a bare name is the latest version
 * @param key the columns that identify a row within a period; null for the natural key, and empty for none
 * @param examples how many rows of each kind to return for each period
 */
public record DiffRequest(
        String before, String after, @Nullable List<String> key, int examples) {
    public static final int DEFAULT_EXAMPLES = 5;

    public DiffRequest {
        if (examples < 0) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--examples cannot be negative")
                    .toException();
        }
        key = key == null ? null : List.copyOf(key);
    }

    public static DiffRequest of(String before, String after) {
        return new DiffRequest(before, after, null, DEFAULT_EXAMPLES);
    }

    public DiffRequest withKey(@Nullable List<String> columns) {
        return new DiffRequest(before, after, columns, examples);
    }

    public DiffRequest withExamples(int count) {
        return new DiffRequest(before, after, key, count);
    }
}
