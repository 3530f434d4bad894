package dev.daybook.tests.jdbc;

import static dev.daybook.tests.jdbc.Books.assertFails;
import static dev.daybook.tests.jdbc.Books.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.daybook.tests.jdbc.Served.Client;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.FutureTask;

/** One client of {@link LoadTest}. The table {@code lines} is a formula, so every answer can be worked out. */
record LoadClient(int port, Random random) {
    static final int LINES = 600_000;
    static final String TABLE = "SELECT range AS id, 'account ' || range % 97 AS account, md5(range::VARCHAR) AS memo,"
            + " (range::DECIMAL(16,0) * 0.01)::DECIMAL(18,2) AS amount FROM range(" + LINES + ")";

    static final String ALL = "SELECT id, account, amount, memo FROM sources.lines";

    enum Deed {
        TOTAL,
        PREPARED_RANGE,
        LONG_RANGE,
        AVATICA_RANGE,
        METADATA,
        FAULT,
        CLOSED_EARLY,
        CANCELLED_STREAM,
        CANCELLED_WAIT,
        BROKEN_SOCKET,
        ABANDONED_CONNECTION
    }

    /** Does it on the client's own connection or on a new one, and returns the number of rows that were checked. */
    long perform(Deed deed, Connection connection) throws Exception {
        int from = random.nextInt(LINES - 20_000);
        try (Statement statement = connection.createStatement()) {
            switch (deed) {
                case TOTAL -> {
                    assertThat(rows(statement.executeQuery(
                                    "SELECT COUNT(*), SUM(amount) FROM sources.lines WHERE id <= " + from)))
                            .containsExactly((from + 1) + "|" + BigDecimal.valueOf(from * (from + 1L) / 2, 2));
                    return 1;
                }
                case PREPARED_RANGE -> {
                    try (PreparedStatement range = connection.prepareStatement(ALL + " WHERE id BETWEEN ? AND ?")) {
                        range.setInt(1, from);
                        range.setInt(2, from + 19);
                        return checkAll(range.executeQuery(), from, 20);
                    }
                }
                case LONG_RANGE -> {
                    return checkAll(statement.executeQuery(range(from, 20_000)), from, 20_000);
                }
                case AVATICA_RANGE -> {
                    try (Connection stock = connectStock()) {
                        return checkAll(stock.createStatement().executeQuery(range(from, 250)), from, 250);
                    }
                }
                case METADATA ->
                    assertThat(rows(connection.getMetaData().getColumns(null, "sources", "lines", null), "COLUMN_NAME"))
                            .startsWith("id", "account", "memo", "amount");
                case FAULT ->
                    assertFails(
                            () -> rows(connection, "SELECT 1 / (id - id) FROM sources.lines WHERE id = " + from),
                            "22012",
                            "DIVISION_BY_ZERO");
                case CLOSED_EARLY -> {
                    return check(statement.executeQuery(ALL), 0, 100);
                }
                case CANCELLED_STREAM -> {
                    ResultSet result = statement.executeQuery(ALL);
                    long checked = check(result, 0, 5_000);
                    statement.cancel();
                    assertFails(result::next, "57014", "CANCELLED");
                    return checked;
                }
                case CANCELLED_WAIT -> cancelWhileWaiting(statement);
                case BROKEN_SOCKET -> Served.startAndVanish(port, Served.ADMIN, ALL);
                case ABANDONED_CONNECTION -> {
                    return check(connectStock().createStatement().executeQuery(ALL), 0, 50);
                }
            }
        }
        return 0;
    }

    private Connection connectStock() throws SQLException {
        return Served.connect(random.nextBoolean() ? Client.AVATICA_JSON : Client.AVATICA_PROTOBUF, port, Served.ADMIN);
    }

    private static String range(int from, int count) {
        return ALL + " WHERE id >= " + from + " AND id < " + (from + count);
    }

    private static void cancelWhileWaiting(Statement statement) throws Exception {
        FutureTask<Void> endless = new FutureTask<>(
                () -> assertFails(() -> statement.executeQuery(Books.ENDLESS), "57014", "CANCELLED"), null);
        new Thread(endless).start();
        Books.eventually(() -> {
            statement.cancel();
            return endless.isDone();
        });
        endless.get();
    }

    private static long checkAll(ResultSet result, int from, int count) throws SQLException {
        long checked = check(result, from, count);
        assertThat(result.next()).isFalse();
        return checked;
    }

    /** The next rows must be the lines from this id on. */
    static long check(ResultSet result, int from, int count) throws SQLException {
        for (int id = from; id < from + count; id++) {
            if (!result.next()
                    || result.getLong(1) != id
                    || !result.getString(2).equals("account " + id % 97)
                    || result.getBigDecimal(3).compareTo(BigDecimal.valueOf(id, 2)) != 0
                    || !result.getString(4).equals(memo(id))) {
                throw new AssertionError("line " + id + " is missing or wrong");
            }
        }
        return count;
    }

    @SuppressWarnings("deprecation") // it only makes text that does not repeat
    private static String memo(int id) {
        return Hashing.md5().hashString(String.valueOf(id), UTF_8).toString();
    }
}
