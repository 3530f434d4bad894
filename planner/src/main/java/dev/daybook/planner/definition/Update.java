package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets columns of the selected rows, from the row itself and from lookups. */
public record Update(Header header, @Nullable Text selector, List<Join> joins, List<Assignment> assignments)
        implements Operation {
    public Update {
        joins = List.copyOf(joins);
        assignments = List.copyOf(assignments);
    }
}
