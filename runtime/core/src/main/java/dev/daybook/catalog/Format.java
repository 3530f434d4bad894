package dev.daybook.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.sql.SQLException;

/** The version of the stored format. The script {@code format-N.sql} makes format N of format N - 1; 0 is empty. */
final class Format {
    private static final int CURRENT = 1;

    private Format() {}

    static int of(Transaction transaction) throws SQLException, IOException {
        long format = transaction.number("PRAGMA user_version");
        if (format > CURRENT) {
            throw Fault.of(
                            ErrorCode.CATALOG_TOO_NEW,
                            StateFolder.DATABASE + " has format " + format + ", and this Daybook knows formats up to "
                                    + CURRENT)
                    .withHint("A newer Daybook has used this workspace. Upgrade to it; nothing was changed.")
                    .toException();
        }
        return (int) format;
    }

    static void upgrade(Transaction transaction, int from) throws SQLException, IOException {
        for (int format = from + 1; format <= CURRENT; format++) {
            transaction.script(
                    Resources.toString(Resources.getResource(Format.class, "format-" + format + ".sql"), UTF_8));
            transaction.script("PRAGMA user_version = " + format);
        }
    }
}
