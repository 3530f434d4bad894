package dev.daybook.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;

/** The workspace that the JDBC tests query. */
final class Books {
    /** Takes hours, and gives its one row only then. */
    static final String ENDLESS =
            "SELECT COUNT(*) FROM sources.numbers a, sources.numbers b, sources.numbers c WHERE a.n + b.n + c.n < 0";
    /** Gives rows for hours. */
    static final String FLOOD = "SELECT a.n, b.n AS m FROM sources.numbers a, sources.numbers b";

    static final int NUMBERS = 50_000;

    private Books() {}

    /** Has the sources ledger, kinds, numbers, gl_a and glxa, and the registered datasets closed and payroll. */
    static TestWorkspace create(Path root) {
        TestWorkspace books = new TestWorkspace(root)
                .write("ledger.yaml", """
                        dataset:
                          id: ledger
                          description: Journal lines
                          temporal_mode: period
                          columns:
                            - {name: id, type: integer, nullable: false, description: Line number}
                            - {name: n, type: string}
                            - {name: posted, type: date}
                            - {name: amount, type: decimal, precision: 19, scale: 2, description: In euros}
                            - {name: period, type: string}
                            - {name: value, type: integer}
                            - {name: year, type: integer}
                        """)
                .parquet("data/ledger.parquet", """
                        SELECT id, n, posted::DATE AS posted, amount::DECIMAL(19,2) AS amount, 'P' AS period,
                            7 AS value, 2026 AS year, strftime(posted::DATE, '%Y-%m') AS _period
                        FROM (VALUES (1, 'ar', '2026-01-05', 10.50), (2, 'AR', '2026-01-31', 12345678901234567.89),
                            (3, 'ap', '2026-02-01', -3.00)) t(id, n, posted, amount)""")
                .dataset("kinds", "snapshot", """
                        SELECT * FROM (VALUES
                            (1::BIGINT, 'zażółć 😀', -1234567890123456789012345678.0123456789::DECIMAL(38,10), 0.1::DOUBLE,
                                true, '\\x00\\xFF'::BLOB, DATE '1500-03-01', TIME '23:59:59.123456',
                                TIMESTAMP '2026-03-08 02:30:00.123456'),
                            (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                        ) t(id, words, wide, ratio, flag, bytes, dated, timed, stamped)""")
                .dataset("numbers", "snapshot", "SELECT range AS n FROM range(" + NUMBERS + ")")
                .dataset("gl_a", "snapshot", "SELECT 1 AS a")
                .dataset("glxa", "snapshot", "SELECT 1 AS x")
                .project("""
                        - {type: output, register_as_dataset: closed, columns: [id, amount]}
                        - {type: output, register_as_dataset: payroll, columns: [id, n]}""");
        books.run();
        return books;
    }

    /** Each row as its columns' strings with bars between them. It closes the result. */
    static List<String> rows(ResultSet result, String... labels) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            int count = labels.length > 0 ? labels.length : result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 0; i < count; i++) {
                    row.add(labels.length > 0 ? result.getString(labels[i]) : result.getString(i + 1));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    static List<String> rows(Connection connection, String sql) throws SQLException {
        try (java.sql.Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    /** Checks that a call fails with this state and message, and with no trace of the server's stack. */
    static void assertFails(
            org.assertj.core.api.ThrowableAssert.ThrowingCallable call, String state, String... mentions) {
        SQLException failure = catchThrowableOfType(SQLException.class, call);
        assertThat((Throwable) failure)
                .isNotNull()
                .hasMessageContainingAll(mentions)
                .hasMessageNotContaining("\tat ");
        assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(state);
    }

    /** Waits for something that another thread or process brings about. */
    static void eventually(Callable<Boolean> condition) throws Exception {
        for (int attempt = 0; !condition.call(); attempt++) {
            assertThat(attempt).as("attempts").isLessThan(1_200);
            Thread.sleep(50);
        }
    }
}
