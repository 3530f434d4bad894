package dev.daybook.planner.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.Collection;

/**
 * The longest text that is read or made. Passing it is like running out of memory: it stops the work, and is not a
 * fault of one row that plans would have to guard against.
 */
public final class TextLimit {
    public static final int BYTES = 64 << 20;

    private static final int MOST_BYTES_PER_CHAR = 3;

    private TextLimit() {}

    /** To be called before a text of at least so many bytes is made. */
    public static void check(long bytes) {
        if (bytes > BYTES) {
            throw exceeded();
        }
    }

    public static boolean allows(String text) {
        return text.length() <= BYTES / MOST_BYTES_PER_CHAR || text.getBytes(UTF_8).length <= BYTES;
    }

    public static String checked(String text) {
        if (!allows(text)) {
            throw exceeded();
        }
        return text;
    }

    private static DaybookException exceeded() {
        return Fault.of(ErrorCode.LIMIT_EXCEEDED, "an expression makes a text of more than 64 MB")
                .toException();
    }

    public static String join(Collection<String> parts) {
        check(parts.stream().mapToLong(String::length).sum());
        return checked(String.join("", parts));
    }
}
