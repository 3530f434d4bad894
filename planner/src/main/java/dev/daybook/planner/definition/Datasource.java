package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/**
 * A database to read from or write to.
 *
 * @param url may hold a password, and is never shown
 * @param passwordVariable the environment variable that holds the password
 */
public record Datasource(
        Text id,
        String url,
        @Nullable String user,
        @Nullable String passwordVariable) {
    @Override
    public String toString() {
        return "datasource \"" + id + "\"";
    }
}
