package dev.daybook.planner.definition;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A test of a project: rows in, and the rows or the error that should come out.
 *
 * @param given by dataset id
 * @param error null if the run should succeed
 * @param mentions texts that the error's message should hold
 */
public record Scenario(
        Text name,
        Text project,
        @Nullable Text period,
        @Nullable Text asOf,
        Map<String, Given> given,
        List<Expected> expected,
        @Nullable ErrorCode error,
        List<Text> mentions) {
    public Scenario {
        given = ImmutableMap.copyOf(given);
        expected = List.copyOf(expected);
        mentions = List.copyOf(mentions);
    }

    /** A column's value in a row, as written; null for NULL. */
    public record Cell(String column, @Nullable String text, Location location) {}

    /** A row. The columns that it leaves out are NULL. */
    public record Row(List<Cell> cells) {}

    /** A dataset's rows, or null for those that it really has. */
    public record Given(Location location, @Nullable List<Row> rows) {}

    /**
     * What an output should hold, in the columns that the rows name.
     *
     * @param output its number, name or registered dataset; null for the last one
     */
    public record Expected(Location location, @Nullable Text output, List<Row> rows, boolean ordered) {}

    /** The subject of faults at one of its lines. */
    public Site site(String key, String value, Location location) {
        return new Site(0, "scenario \"" + name + "\"", new Text(key, value, location));
    }
}
