package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition that must hold for each selected row or, if it uses aggregates, for each group of them. */
public record Assert(Header header, @Nullable Text selector, Text condition, List<Text> groupBy, Severity severity)
        implements Operation {
    public Assert {
        groupBy = List.copyOf(groupBy);
    }

    /** What a failure does to the run. */
    public enum Severity {
        ERROR,
        WARN
    }
}
