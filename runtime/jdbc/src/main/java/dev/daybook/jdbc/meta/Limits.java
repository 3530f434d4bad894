package dev.daybook.jdbc.meta;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * What clients may ask of a server.
 *
 * @param connections open at once, in all
 * @param statements open at once on one connection
 * @param queries whose results have not been read to the end, in all
 * @param deadline from a query's start to its last row
 * @param idle after which an unread result is stopped, and an unused connection forgotten
 */
public record Limits(int connections, int statements, int queries, Duration deadline, Duration idle) {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    // The defaults.
    public static final int CONNECTIONS = 256;
    public static final int STATEMENTS = 256;
    public static final int QUERIES = 64;
    public static final int DEADLINE_SECONDS = 1_800;
    public static final int IDLE_SECONDS = 600;

    public static final Limits NONE =
            new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE, FOREVER, FOREVER);

    static DaybookException exceeded(int limit, String what, String hint) {
        return Fault.of(ErrorCode.LIMIT_EXCEEDED, "the server allows " + limit + " " + what)
                .withHint(hint)
                .toException();
    }
}
