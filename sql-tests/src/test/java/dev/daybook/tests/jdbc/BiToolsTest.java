package dev.daybook.tests.jdbc;

import static dev.daybook.tests.jdbc.Books.assertFails;
import static dev.daybook.tests.jdbc.Books.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import dev.daybook.tests.jdbc.Served.Client;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What BI tools send, through each kind of client. */
@ParameterizedClass
@EnumSource(names = {"EMBEDDED", "THIN_JAR", "AVATICA_JSON", "AVATICA_PROTOBUF"})
class BiToolsTest {
    private static Served served;
    private static TestWorkspace books;

    @Parameter
    private Client client;

    private Connection connection;

    @BeforeAll
    static void serve(@TempDir Path root) {
        books = Books.create(root);
        served = new Served(root, Served.ROOMY);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = served.connect(client);
        connection.setSchema("sources");
    }

    @AfterEach
    void disconnect() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }

    @Test
    void everyListedTableCanBeSelectedFrom() throws SQLException {
        List<String> tables =
                rows(connection.getMetaData().getTables(null, null, "%", null), "TABLE_SCHEM", "TABLE_NAME");

        assertThat(tables).contains("datasets|closed", "daybook|runs", "sources|ledger");
        for (String table : tables) {
            assertThat(rows(connection, "SELECT COUNT(*) FROM \"" + table.replace("|", "\".\"") + "\""))
                    .hasSize(1);
        }
    }

    @Test
    void listsTypesAndDescriptions() throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();

        assertThat(rows(meta.getSchemas(), "TABLE_SCHEM")).containsExactly("datasets", "daybook", "sources");
        assertThat(rows(meta.getTables(null, "sources", "LEDGER", new String[] {"TABLE"}), "TABLE_TYPE", "REMARKS"))
                .containsExactly("TABLE|Journal lines");
        assertThat(rows(meta.getTables(null, null, null, new String[] {"VIEW"})))
                .isEmpty();
        assertThat(rows(
                        meta.getColumns(null, "sources", "ledger", "%"),
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE",
                        "REMARKS"))
                .contains("1|id|BIGINT|19|0|NO|Line number", "4|amount|DECIMAL|19|2|YES|In euros");
    }

    @Test
    void anEscapedUnderscoreMatchesOnlyItself() throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();

        assertThat(Set.copyOf(rows(meta.getColumns(null, null, "gl\\_a", null), "TABLE_NAME")))
                .containsExactly("gl_a");
        assertThat(rows(meta.getTables(null, null, "gl_a", null), "TABLE_NAME")).containsExactly("gl_a", "glxa");
        assertThat(rows(meta.getTables(null, null, "gl\\", null))).isEmpty();
    }

    @Test
    void theUsualProbesAreAnswered() throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();

        assertThat(connection.isValid(5)).isTrue();
        assertThat(rows(meta.getPrimaryKeys(null, "sources", "ledger"))).isEmpty();
        assertThat(rows(meta.getIndexInfo(null, "sources", "ledger", false, true)))
                .isEmpty();
        assertThat(rows(meta.getFunctions(null, null, "%"))).isEmpty();
        assertThat(rows(meta.getTableTypes())).containsExactly("TABLE");
        assertThat(rows(meta.getTypeInfo(), "TYPE_NAME", "MAXIMUM_SCALE", "CASE_SENSITIVE"))
                .contains("DECIMAL|38|false", "VARCHAR|0|true");
        assertThat(meta.getTimeDateFunctions()).contains("YEAR");
    }

    @Test
    void dateAndDecimalParametersAreExactAndReachTheScan() throws SQLException {
        String sql = "SELECT id FROM ledger WHERE posted = ? AND amount = ?";
        for (String prefix : List.of("", "EXPLAIN PLAN FOR ")) {
            try (PreparedStatement statement = connection.prepareStatement(prefix + sql)) {
                LocalDate day = LocalDate.of(2026, 1, 31);
                statement.setObject(1, isOurs() ? day : java.sql.Date.valueOf(day));
                statement.setBigDecimal(2, new BigDecimal("12345678901234567.89"));
                List<String> rows = rows(statement.executeQuery());

                if (prefix.isEmpty()) {
                    assertThat(rows).containsExactly("2");
                    statement.setBigDecimal(2, new BigDecimal("12345678901234567.891"));
                    assertThat(rows(statement.executeQuery())).isEmpty();
                } else {
                    assertThat(String.join("\n", rows))
                            .containsPattern("(?s)Scan.*2026-01-31")
                            .containsPattern("(?s)Scan.*12345678901234567\\.89");
                }
            }
        }
    }

    private boolean isOurs() {
        return client == Client.EMBEDDED || client == Client.THIN_JAR;
    }

    @Test
    void groupsByExpressionsAndPositions() throws SQLException {
        assertThat(rows(connection, "SELECT UPPER(n) AS n, COUNT(*) FROM ledger GROUP BY UPPER(n)"))
                .containsExactlyInAnyOrder("AP|1", "AR|2");
        assertThat(rows(connection, "SELECT UPPER(n) AS n, COUNT(*) FROM ledger GROUP BY 1"))
                .containsExactlyInAnyOrder("AP|1", "AR|2");
    }

    @Test
    void aHavingProbeOnNoRowsGivesNoRows() throws SQLException {
        assertThat(rows(connection, "SELECT SUM(amount) FROM ledger WHERE id < 0 HAVING COUNT(1) > 0"))
                .isEmpty();
    }

    @Test
    void takesEscapesKeywordNamesUnicodeAndASemicolon() throws SQLException {
        assertThat(rows(connection, "SELECT {fn YEAR({d '2026-01-31'})}, '€';")).containsExactly("2026|€");
        assertThat(rows(connection, "SELECT period, value, year FROM ledger WHERE id = 1"))
                .containsExactly("P|7|2026");
    }

    @Test
    void takesTheEscapesForCastsOuterJoinsPatternsAndLimits() throws SQLException {
        assertThat(rows(connection, """
                        SELECT {fn CONVERT({fn CONVERT({fn ABS(amount)}, SQL_BIGINT)}, SQL_LONGVARCHAR)} || '!',
                            {fn convert('2026-01-31', DATE)}, {fn CONVERT(x, SQL_DOUBLE)} IS NULL
                        FROM {oj ledger LEFT OUTER JOIN glxa ON id = x}
                        WHERE n || '%' LIKE '__!%' {escape '!'} ORDER BY id DESC {limit 1}""")).containsExactly("3!|2026-01-31|true");
        assertFails(() -> rows(connection, "SELECT {fn CONVERT(1, SQL_MONEY)}"), "42000", "MONEY");
        assertFails(() -> rows(connection, "SELECT {} {oj}"), "42000", "syntax error");
    }

    @Test
    void probesForColumnsReadNoData() throws SQLException {
        books.write(
                        "broken.yaml",
                        "dataset: {id: broken, temporal_mode: snapshot, columns: [{name: x, type: integer}]}")
                .write("data/broken.csv", "x\nnot a number\n");
        try (Statement statement = connection.createStatement()) {
            for (String probe : List.of("WHERE 1 = 0", "LIMIT 0")) {
                ResultSet result = statement.executeQuery("SELECT x FROM broken " + probe);
                assertThat(result.getMetaData().getColumnTypeName(1)).isEqualTo("BIGINT");
                assertThat(rows(result)).isEmpty();
            }
            assertFails(() -> statement.executeQuery("SELECT x FROM broken"), "22000", "error[BAD_DATA]");
        } finally {
            books.write("broken.yaml", "");
        }
    }

    @Test
    void textFromACaseIsNotPadded() throws SQLException {
        assertThat(rows(connection, "SELECT CASE WHEN id = 1 THEN 'AR' ELSE 'OTHER' END FROM ledger ORDER BY id"))
                .containsExactly("AR", "OTHER", "OTHER");
    }

    @Test
    void everyTypeArrivesUnchanged() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("""
                        SELECT id, words, wide, ratio, flag, bytes,
                            CASE WHEN id = 1 THEN DATE '2026-01-31' END, CASE WHEN id = 1 THEN TIME '23:30:00' END,
                            CASE WHEN id = 1 THEN TIMESTAMP '2026-01-31 23:59:59.999' END
                        FROM kinds ORDER BY id""")) {
            assertThat(nextObjects(result))
                    .containsExactly(
                            1L,
                            "zażółć 😀",
                            new BigDecimal("-1234567890123456789012345678.0123456789"),
                            0.1,
                            true,
                            new byte[] {0, -1},
                            java.sql.Date.valueOf("2026-01-31"),
                            Time.valueOf("23:30:00"),
                            Timestamp.valueOf("2026-01-31 23:59:59.999"));
            assertThat(nextObjects(result)).containsExactly(2L, null, null, null, null, null, null, null, null);
            assertThat(result.next()).isFalse();
        }
    }

    private static Object[] nextObjects(ResultSet result) throws SQLException {
        assertThat(result.next()).isTrue();
        Object[] values = new Object[result.getMetaData().getColumnCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = result.getObject(i + 1);
        }
        return values;
    }

    @Test
    void aLongResultArrivesWholeAndMaxRowsCutsIt() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(7_000);
            assertThat(rows(statement.executeQuery("SELECT n FROM numbers")))
                    .isEqualTo(IntStream.range(0, Books.NUMBERS)
                            .mapToObj(String::valueOf)
                            .toList());
            statement.setMaxRows(3);
            assertThat(rows(statement.executeQuery(Books.FLOOD))).hasSize(3);
        }
    }

    @Test
    void badSqlAndWritesAreRefusedClearly() throws SQLException {
        assertFails(() -> rows(connection, "SELEC 1"), "42000", "error[", "SELEC");
        assertFails(() -> rows(connection, "SELECT amout FROM ledger"), "42S22", "amout");
        assertFails(() -> rows(connection, "SELECT * FROM nowhere"), "42S02", "nowhere");
        assertFails(() -> rows(connection, "SELECT 1 / (id - 1) FROM ledger"), "22012", "error[DIVISION_BY_ZERO]");
        for (String write : List.of("DELETE FROM ledger", "INSERT INTO gl_a VALUES (1)", "CREATE TABLE t (x INT)")) {
            assertFails(() -> rows(connection, write), "25006", "error[READ_ONLY]", "read-only");
        }
        assertThat(rows(connection, "SELECT COUNT(*) FROM ledger")).containsExactly("3");
    }
}
