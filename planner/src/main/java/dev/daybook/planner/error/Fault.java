package dev.daybook.planner.error;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong, written for the person who has to fix it.
 *
 * @param operation the number of the operation at fault; 0 for the project's input, or for no operation
 * @param excerpt the offending text, a line an element
 * @param hint what to do about it, or empty
 */
public record Fault(
        ErrorCode code, @Nullable Location location, int operation, String message, List<String> excerpt, String hint) {
    private static final Pattern SECRET = Pattern.compile("(?i)jdbc:|\\burl\\s*:|\\b(password|pwd)\\w*\\s*[:=]");

    public Fault {
        // A line with a JDBC URL, or with a key for a password, may well hold one.
        excerpt = excerpt.stream().anyMatch(SECRET.asPredicate()) ? List.of() : List.copyOf(excerpt);
    }

    public static Fault of(ErrorCode code, String message) {
        return new Fault(code, null, 0, message, List.of(), "");
    }

    public static Fault at(Location location, ErrorCode code, String message) {
        return new Fault(code, location, 0, message, List.of(), "");
    }

    public Fault withHint(String newHint) {
        return new Fault(code, location, operation, message, excerpt, newHint);
    }

    public DaybookException toException() {
        return new DaybookException(List.of(this));
    }

    @Override
    public String toString() {
        return "error[" + code + "]: " + description();
    }

    /** Everything but the code. */
    public String description() {
        StringBuilder text = new StringBuilder();
        if (location != null && !location.equals(Location.NOWHERE)) {
            text.append(location).append(": ");
        }
        text.append(message);
        excerpt.forEach(line -> text.append("\n    ").append(line));
        hint.lines().forEach(line -> text.append("\n  ").append(line));
        return text.toString();
    }
}
