package dev.daybook.tests.jdbc;

import static dev.daybook.tests.jdbc.Books.assertFails;
import static dev.daybook.tests.jdbc.Books.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.daybook.tests.jdbc.Served.Client;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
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

/** What our own two drivers do beyond Avatica's client. */
@ParameterizedClass
@EnumSource(names = {"EMBEDDED", "THIN"})
class DriversTest {
    /** Avatica's own client keeps the zone that it first sees, so it must see it before these tests change it. */
    private static final TimeZone ZONE = org.apache.calcite.avatica.util.DateTimeUtils.DEFAULT_ZONE;

    private static Served served;

    @Parameter
    private Client client;

    private Connection connection;
    private Statement statement;

    @BeforeAll
    static void serve(@TempDir Path root) {
        Books.create(root);
        // With room for one query, any that was not really stopped keeps out the next.
        served = new Served(root, Served.limits(100, 1, 600, 600));
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        connection = served.connect(client);
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        TimeZone.setDefault(ZONE);
        connection.close();
    }

    private ResultSet first(String sql) throws SQLException {
        ResultSet result = statement.executeQuery(sql);
        assertThat(result.next()).isTrue();
        return result;
    }

    @Test
    void datesBefore1582AndTimesThatTheClocksSkippedDoNotMove() throws SQLException {
        ResultSet result = first("SELECT dated, timed, stamped, DATE '1582-10-10' FROM sources.kinds WHERE id = 1");
        LocalDateTime skipped = LocalDateTime.parse("2026-03-08T02:30:00.123456");

        assertThat(result.getObject(1, LocalDate.class)).isEqualTo("1500-03-01");
        assertThat(result.getDate(1)).isEqualTo(Date.valueOf("1500-03-01"));
        assertThat(result.getDate(4)).hasToString("1582-10-10");
        assertThat(result.getObject(2, LocalTime.class)).isEqualTo("23:59:59.123456");
        assertThat(result.getObject(3, LocalDateTime.class)).isEqualTo(skipped);
        assertThat(result.getTimestamp(3).toLocalDateTime()).isEqualTo(skipped);
        assertThat(result.getObject("stamped")).hasToString("2026-03-08 02:30:00.123456");
        assertThat(result.getString(3)).isEqualTo("2026-03-08 02:30:00.123456");
        assertThat(result.getTimestamp(3, utc()).toInstant()).isEqualTo(skipped.toInstant(ZoneOffset.UTC));
    }

    private static java.util.Calendar utc() {
        return new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    }

    @Test
    void aValueThatWasReadFindsItsOwnRowAsAParameter() throws SQLException {
        for (String column : List.of("id", "words", "wide", "ratio", "flag", "bytes", "dated", "stamped")) {
            Object value = first("SELECT " + column + " FROM sources.kinds WHERE id = 1")
                    .getObject(1);
            try (PreparedStatement find =
                    connection.prepareStatement("SELECT id FROM sources.kinds WHERE " + column + " = ?")) {
                find.setObject(1, value);
                assertThat(rows(find.executeQuery())).as(column).containsExactly("1");
                find.setNull(1, Types.OTHER, "any");
                assertThat(rows(find.executeQuery())).as(column).isEmpty();
            }
        }
    }

    @Test
    void parametersTakeCalendarsAndTargetTypes() throws SQLException {
        PreparedStatement find = connection.prepareStatement(
                "SELECT id FROM sources.kinds WHERE stamped = ? AND timed = ? AND id = ? AND dated = ?");
        find.setTimestamp(1, Timestamp.from(Instant.parse("2026-03-08T02:30:00.123456Z")), utc());
        find.setObject(2, LocalTime.parse("23:59:59.123456"));
        find.setObject(3, "1", Types.INTEGER);
        find.setDate(4, Date.valueOf("1500-03-01"));

        assertThat(rows(find.executeQuery())).containsExactly("1");
        assertThat(find.getParameterMetaData().getParameterTypeName(4)).isEqualTo("DATE");
        find.setObject(3, new BigDecimal("1.4"), Types.INTEGER);
        assertThat(rows(find.executeQuery())).isEmpty();
    }

    @Test
    void aParameterThatCannotBeBoundIsAnError() throws SQLException {
        PreparedStatement find = connection.prepareStatement("SELECT id FROM sources.ledger WHERE n = ?");

        assertFails(find::executeQuery, "07001", "parameter 1 has no value");
        assertFails(() -> find.setObject(1, List.of()), "07001", "a parameter cannot be");
        find.setString(1, "ar");
        find.setCharacterStream(1, new StringReader("ap"));
        assertFails(find::executeQuery, "07001", "parameter 1 has no value");
        find.setBigDecimal(1, new BigDecimal("1e999999999"));
        assertFails(find::executeQuery, "22003", "too many digits");
    }

    @Test
    void aGetterNeverDropsDigits() throws SQLException {
        ResultSet result = first("SELECT 10.50 AS amount, 3000000000, 7.00, 0.000000000, 'x'");

        assertFails(() -> result.getLong(1), "22003", "10.50", "amount");
        assertFails(() -> result.getInt(2), "22003", "3000000000");
        assertFails(() -> result.getDate(1), "22018", "amount");
        assertFails(() -> result.getBigDecimal(5), "22018", "VARCHAR");
        assertThat(result.getInt(3)).isEqualTo(7);
        assertThat(result.getDouble(1)).isEqualTo(10.5);
        assertThat(result.getObject(2, BigDecimal.class)).isEqualTo("3000000000");
        assertThat(result.getString(4)).isEqualTo("0.000000000");
    }

    @Test
    void everyMetadataMethodAnswers() throws Exception {
        DatabaseMetaData meta = connection.getMetaData();
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] blanks = Arrays.stream(method.getParameterTypes())
                    .map(type -> Array.get(Array.newInstance(type, 1), 0))
                    .toArray();
            Object answer = method.invoke(meta, blanks);

            assertThat(answer).as(method.getName()).isNotNull();
            if (answer instanceof ResultSet result) {
                assertThat(rows(result)).as(method.getName()).doesNotContain("");
            }
        }
        assertThat(meta.getURL()).doesNotContain("password");
    }

    @Test
    void everyFunctionThatMetadataNamesWorksAsAnEscape() throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();
        String day = "{ts '2026-01-31 10:00:00'}";
        Map<String, String> special = ImmutableMap.<String, String>builder()
                .putAll(Maps.toMap(List.of("MOD", "POWER", "ROUND", "TRUNCATE", "IFNULL"), name -> "7, 2"))
                .putAll(Maps.toMap(List.of("CONCAT", "LOCATE"), name -> "'a', 'ab'"))
                .putAll(Maps.toMap(List.of("LEFT", "RIGHT"), name -> "'ab', 1"))
                .putAll(Map.of("REPLACE", "'ab', 'a', 'c'", "SUBSTRING", "'ab', 1, 1", "CURDATE", "", "NOW", ""))
                .put("TIMESTAMPADD", "SQL_TSI_DAY, 1, " + day)
                .put("TIMESTAMPDIFF", "SQL_TSI_DAY, " + day + ", " + day)
                .buildOrThrow();
        Map<String, String> usual = Map.of(
                meta.getNumericFunctions(), "4",
                meta.getStringFunctions(), "'a'",
                meta.getSystemFunctions(), "",
                meta.getTimeDateFunctions(), day);
        for (Map.Entry<String, String> group : usual.entrySet()) {
            for (String name : Splitter.on(',').split(group.getKey())) {
                String call = "{fn %s(%s)}".formatted(name, special.getOrDefault(name, group.getValue()));
                assertThat(first("SELECT " + call).getObject(1)).as(call).isNotNull();
            }
        }
    }

    @Test
    void cancelStopsTheWork() throws Exception {
        FutureTask<ResultSet> endless = new FutureTask<>(() -> statement.executeQuery(Books.ENDLESS));
        new Thread(endless).start();
        Books.eventually(() -> {
            Thread.sleep(200);
            statement.cancel();
            return endless.isDone();
        });

        assertFails(
                () -> {
                    throw catchThrowableOfType(ExecutionException.class, endless::get)
                            .getCause();
                },
                "57014",
                "error[CANCELLED]");
        assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }

    @Test
    void aCancelledResultEndsInAnError() throws SQLException {
        ResultSet flood = first(Books.FLOOD);
        statement.cancel();

        assertFails(flood::next, "57014", "error[CANCELLED]");
        assertThat(rows(connection, "SELECT 1")).containsExactly("1");
    }

    @Test
    void aFaultAfterManyRowsIsNotTakenForTheEnd() throws SQLException {
        String sql = "SELECT n FROM sources.numbers UNION ALL SELECT 1 / (n - 49999) FROM sources.numbers";

        assertFails(() -> rows(connection, sql), "22012", "error[DIVISION_BY_ZERO]");
    }

    @Test
    void extremeNumbersAndNullsArriveInAnyMixture() throws SQLException {
        String cases = "CASE MOD(n, 3) WHEN 0 THEN %s WHEN 1 THEN %s END";
        for (List<String> pair : List.of(
                List.of("-9223372036854775807", "9223372036854775807"),
                List.of("-1", "255"),
                List.of("0", "65535"),
                List.of("7", "4294967302"))) {
            List<String> cycle = List.of(pair.get(0), pair.get(1), "null");

            assertThat(rows(connection, "SELECT " + cases.formatted(pair.toArray()) + " FROM sources.numbers"))
                    .isEqualTo(IntStream.range(0, Books.NUMBERS)
                            .mapToObj(n -> cycle.get(n % 3))
                            .toList());
        }
    }

    @Test
    void aTimeoutStopsTheWork() throws SQLException {
        statement.setQueryTimeout(1);

        assertThatThrownBy(() -> statement.executeQuery(Books.ENDLESS))
                .isInstanceOf(SQLTimeoutException.class)
                .hasMessageContaining("timeout of 1 s");
        assertThat(rows(connection, "SELECT 1")).containsExactly("1");
    }

    @Test
    void executingAgainClosesTheLastResultButNotTheStatement() throws SQLException {
        statement.closeOnCompletion();
        ResultSet flood = first(Books.FLOOD);
        ResultSet next = first("SELECT 1");

        assertThat(flood.isClosed()).isTrue();
        assertThat(statement.isClosed()).isFalse();
        next.close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void aVeryLongTimeoutDoesNotWrapRoundToAShortOne() throws SQLException {
        for (Statement each : List.of(statement, connection.prepareStatement("SELECT 1"))) {
            each.setQueryTimeout(4_294_968);

            assertThat(each.getQueryTimeout()).isGreaterThan(2_000_000);
        }
    }

    @Test
    void thereIsNoResultAfterTheOnlyOne() throws SQLException {
        ResultSet only = first("SELECT 1");

        assertThat(statement.getMoreResults(Statement.CLOSE_ALL_RESULTS)).isFalse();
        assertThat(only.isClosed()).isTrue();
        assertThat(statement.getResultSet()).isNull();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void abortLeavesTheWaitingToItsExecutor() throws SQLException {
        ResultSet flood = first(Books.FLOOD);
        List<Runnable> later = new ArrayList<>();
        connection.abort(later::add);

        assertThat(connection.isClosed()).isTrue();
        assertThat(later).hasSize(1);
        later.get(0).run();
        assertThat(flood.isClosed()).isTrue();
    }

    @Test
    void updatesAndBatchesAreRefused() throws SQLException {
        statement.addBatch("DELETE FROM closed");

        assertFails(statement::executeBatch, "25006", "read-only");
        assertFails(() -> statement.executeUpdate("DELETE FROM closed"), "25006", "read-only");
    }

    @Test
    void valuesLargerThanAFrameArriveWhole() throws SQLException {
        ResultSet result = statement.executeQuery(
                "SELECT n, REPEAT(CAST(n AS VARCHAR), 1000000 * n) FROM sources.numbers WHERE n < 6");
        for (int n = 0; n < 6; n++) {
            assertThat(result.next()).isTrue();
            assertThat(result.getString(2).equals(String.valueOf(n).repeat(1_000_000 * n)))
                    .isTrue();
        }
        assertThat(result.next()).isFalse();
    }
}
