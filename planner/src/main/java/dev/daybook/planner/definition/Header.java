package dev.daybook.planner.definition;

import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/**
 * What every operation has.
 *
 * @param number its position in the project, from 1
 * @param location the line of its {@code type}
 */
public record Header(int number, String type, @Nullable String name, Location location) {
    /** A piece of this operation's text, as the subject of faults. */
    public Site site(Text text) {
        return new Site(number, "operation " + number + " (" + (name == null ? type : name) + ")", text);
    }

    /** The operation as a whole. */
    public Site site() {
        return site(new Text("type", type, location));
    }
}
