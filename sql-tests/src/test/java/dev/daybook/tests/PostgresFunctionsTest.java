package dev.daybook.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions taken from PostgreSQL give what it gives. */
@EnabledIfEnvironmentVariable(named = PostgresTest.VARIABLE, matches = ".+")
class PostgresFunctionsTest {
    private static final String NUMBERS = Splitter.on(' ')
            .splitToStream("0 0.004 0.005 0.05 0.5 1 1.1 7 10 12.345 99.995 100 999.5 1000 1020.3 54321.005")
            .flatMap(number -> Stream.of(number, "-" + number))
            .map(number -> "(CAST(" + number + " AS decimal(9,3)))")
            .collect(joining(", ", "(VALUES ", ") AS t(x)"));

    private final Path root;

    PostgresFunctionsTest(@TempDir Path root) {
        this.root = root;
        new TestWorkspace(root).dataset("ledger", "snapshot", "SELECT 1 AS id");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DIV(x, 0.3)",
                "DIV(CAST(TRUNC(x) AS bigint), -7)",
                "GCD(CAST(TRUNC(x) AS bigint), -30)",
                "LCM(CAST(TRUNC(x) AS bigint), -30)",
                "WIDTH_BUCKET(x, -10, 100, 11)",
                "WIDTH_BUCKET(x, 1000, -1, 7)",
                "MIN_SCALE(x)",
                "NUM_NULLS(NULLIF(x, 1), x) - 2 * NUM_NONNULLS(NULLIF(x, 7))",
                "TO_CHAR(MAKE_TIMESTAMP(2024, 2, 29, 23, 59, MOD(ABS(x), 60)), 'YYYY-MM-DD HH24:MI:SS.US')"
            })
    void aFunctionAgrees(String call) throws SQLException {
        assertAgreement(List.of("CAST(" + call + " AS varchar)"));
    }

    @Test
    void numberPatternsAgreeInWritingAndReading() throws SQLException {
        List<String> calls = new ArrayList<>();
        for (String mode : List.of("", "FM")) {
            for (String sign : List.of("#", "S#", "#S", "#MI", "#PR", "#%", "S#%")) {
                for (String digits : List.of("99999", "99,999.99", "9G99G990D00", "909,999.909", "00000.09")) {
                    String pattern = "'" + mode + sign.replace("#", digits) + "'";
                    calls.add("TO_CHAR(x, " + pattern + ")");
                    calls.add("CAST(CAST(TO_NUMBER(TO_CHAR(x, %s), %s) AS decimal(9,3)) AS varchar)"
                            .formatted(pattern, pattern));
                }
            }
        }
        assertAgreement(calls);
    }

    private void assertAgreement(List<String> calls) throws SQLException {
        // With FM, PostgreSQL reads '54,321.01-' as 54321, so its reading without FM is the reference.
        List<String> expected = results(
                System.getenv(PostgresTest.VARIABLE),
                calls,
                call -> call.contains("TO_NUMBER") ? call.replace("FM", "") : call);
        assertThat(expected).isNotEmpty();
        assertThat(results("jdbc:daybook:" + root, calls, call -> call)).containsExactlyElementsOf(expected);
    }

    private static List<String> results(String url, List<String> calls, UnaryOperator<String> spelling)
            throws SQLException {
        List<String> results = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT x, "
                        + calls.stream().map(spelling).collect(joining(", ")) + " FROM " + NUMBERS + " ORDER BY x")) {
            while (rows.next()) {
                for (int call = 0; call < calls.size(); call++) {
                    results.add(
                            calls.get(call) + " of " + rows.getString(1) + " is [" + rows.getString(call + 2) + "]");
                }
            }
        }
        return results;
    }
}
