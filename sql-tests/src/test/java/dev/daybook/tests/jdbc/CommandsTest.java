package dev.daybook.tests.jdbc;

import static dev.daybook.tests.jdbc.Books.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands {@code sql}, {@code user} and {@code serve}. */
class CommandsTest {
    private static final String QUERY = "SELECT id, words, wide, flag, stamped FROM sources.kinds ORDER BY id";

    private static TestWorkspace books;

    @BeforeAll
    static void create(@TempDir Path root) {
        books = Books.create(root);
    }

    @Test
    void sqlPrintsATable() {
        assertThat(books.command("sql", "SELECT n, amount, NULLIF(id, 1) AS id FROM sources.ledger ORDER BY posted")
                        .success())
                .isEqualToNormalizingNewlines("""
                        n                 amount    id
                        ar                 10.50  NULL
                        AR  12345678901234567.89     2
                        ap                 -3.00     3
                        """);
    }

    @Test
    void sqlPrintsCsvAsAnOutputWould() {
        assertThat(books.command("sql", "--format", "csv", "SELECT '=1,2' AS a, '' AS b, CAST(NULL AS DATE) AS c")
                        .success())
                .isEqualTo("a,b,c\r\n\"'=1,2\",\"\",\r\n");
        assertThat(books.command("sql", "--format", "csv", "SELECT id FROM closed LIMIT 0")
                        .success())
                .isEqualTo("id\r\n");
    }

    @Test
    void sqlPrintsJsonWithEveryDigit() {
        assertThat(books.command("sql", "--format", "json", QUERY).success()).isEqualTo("""
                [{"id":1,"words":"zażółć 😀","wide":-1234567890123456789012345678.0123456789,"flag":true,\
                "stamped":"2026-03-08 02:30:00.123456"},
                 {"id":2,"words":null,"wide":null,"flag":null,"stamped":null}]
                """);
    }

    @Test
    void aFailedQueryPrintsOnlyItsError() {
        TestWorkspace.CommandResult failed = books.command("sql", "--format", "csv", "SELECT 1 / (id - 1) FROM closed");

        failed.assertError(1, ErrorCode.DIVISION_BY_ZERO);
        assertThat(failed.out()).isEmpty();
    }

    @Test
    void userRefusesWhatWouldNotDoAsMeant(@TempDir Path root) {
        TestWorkspace empty = new TestWorkspace(root);

        assertThat(empty.command("user", "add", "ann", "--grant", "closd").err())
                .contains("no dataset closd");
        assertThat(empty.command("user").success()).containsPattern("ann +no +closd");
        assertThat(empty.text(".daybook/.gitignore")).isEqualTo("*\n");
        empty.command("user", "add", "ann").assertError(2, ErrorCode.INVALID_CALL, "already");
        empty.command("user", "revoke", "ann", "closed").assertError(2, ErrorCode.INVALID_CALL, "no grant of closed");
        empty.command("user", "remove", "anne").assertError(2, ErrorCode.INVALID_CALL, "\"ann\"");
    }

    @Test
    void aUserFileThatCannotBeUnderstoodIsLeftAlone(@TempDir Path root) {
        TestWorkspace empty = new TestWorkspace(root).write(".daybook/users.json", "{\"format\": 2}");
        empty.command("serve", "--port", "0").assertError(1, ErrorCode.CATALOG_TOO_NEW, "users.json");

        empty.write(".daybook/users.json", "{\"format\": 1, \"users\": [{\"name\": \"ann\"}]}");
        empty.command("user", "remove", "ann").assertError(1, ErrorCode.CATALOG_FAILED, "users.json is damaged");
        assertThat(empty.text(".daybook/users.json")).contains("ann");
    }

    @Test
    void theFirstStartPrintsAUrlToPaste() throws Exception {
        StringWriter out = new StringWriter();
        Thread serving = new Thread(() -> dev.daybook.cli.Main.execute(
                new PrintWriter(out), new PrintWriter(out), "-w", books.path("").toString(), "serve", "--port", "0"));
        serving.start();
        try {
            Books.eventually(() -> out.toString().contains("Ctrl-C") || !serving.isAlive());
            String url = out.toString()
                    .lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith("jdbc:daybook://127.0.0.1:"))
                    .collect(MoreCollectors.onlyElement());

            try (Connection connection = DriverManager.getConnection(url)) {
                assertThat(rows(connection, "SELECT COUNT(*) FROM sources.ledger"))
                        .containsExactly("3");
            }
        } finally {
            serving.interrupt();
            serving.join();
        }
    }
}
