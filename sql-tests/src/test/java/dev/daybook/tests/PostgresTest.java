package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Needs the JDBC URL of a scratch database, with its user and password as parameters. {@code .ci/run} starts one. */
@EnabledIfEnvironmentVariable(named = PostgresTest.VARIABLE, matches = ".+")
class PostgresTest extends DatabaseContract {
    static final String VARIABLE = "DAYBOOK_TEST_POSTGRES";

    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");

    @Override
    Connection create() throws SQLException {
        String url = System.getenv(VARIABLE) + "&currentSchema=" + schema;
        workspace.write("warehouse.yaml", "datasource: {id: warehouse, url: '" + url + "'}");
        Connection connection = DriverManager.getConnection(url);
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        }
        return connection;
    }

    @AfterEach
    void dropSchema() {
        execute("DROP SCHEMA " + schema + " CASCADE");
    }

    /** The server drops the connection. */
    @Override
    void sabotage() {
        execute(
                "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN new; END'",
                "CREATE TRIGGER stop BEFORE INSERT ON closed FOR EACH ROW WHEN (new.n = 9000) EXECUTE FUNCTION hang_up()");
    }

    @ParameterizedTest
    @CsvSource({"text COLLATE caseless, double precision", "char(5), real"})
    void filtersFindTheSameRowsAsInAFile(String textType, String doubleType) {
        execute("CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        checkFiltersAgreeWithFiles(textType, doubleType);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            varchar(2)    | 'ab '                             | WRITE_FAILED
            char(4)       | 'ab '                             | WRITE_FAILED
            smallint      | 32768                             | WRITE_FAILED
            real          | 16777217                          | WRITE_FAILED
            numeric(50,2) | 1.005                             | WRITE_FAILED
            numeric(5,-2) | 150                               | WRITE_FAILED
            timestamp(0)  | TIMESTAMP '2026-01-31 23:59:59.9' | WRITE_FAILED
            text          | chr(0)                            | WRITE_FAILED
            money         | 1.005                             | TYPE_MISMATCH
            name          | repeat('x', 70)                   | TYPE_MISMATCH
            """)
    void theServerIsGivenNothingToRoundOrCut(String type, String value, String code) {
        checkRefused(type, value, code);
    }

    @Test
    void readsItsOwnTypes() {
        execute(
                "CREATE TYPE side AS ENUM ('debit')",
                "CREATE DOMAIN cents AS numeric(9,2)",
                "CREATE VIEW gl AS SELECT 'debit'::side, 1.5::cents, 1234.5::money, 0.1::real, 'a'::char(3), 'NaN'::float8,"
                        + " '00000000-0000-0000-0000-000000000001'::uuid, ARRAY[1] AS list");
        source("ledger", schema + ".gl", "temporal_mode: snapshot");
        workspace.project(
                "- {type: output, selector: \"float8 > 9 AND side <> 'x' AND uuid <> 'x'\", destination: out/all.csv, columns: [side, cents, money, float4, bpchar, float8, uuid]}");

        assertThat(written("2026-01"))
                .containsExactly("debit,1.50,1234.5000,0.1,a,NaN,00000000-0000-0000-0000-000000000001");
    }

    @Test
    void instantsAreInUtcWhateverTheZoneOfThisMachine() {
        execute(
                "CREATE TABLE gl (posted timestamptz)",
                "CREATE TABLE closed (posted timestamptz, _period text)",
                "INSERT INTO gl VALUES ('2026-02-01 00:59:59.999999+01'), ('2026-01-31 19:00-05')");
        source("ledger", "gl", "temporal_mode: period, period_column: posted");
        workspace.project(TO_TABLE + TO_CSV);
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
        try {
            assertThat(written("2026-01")).containsExactly("2026-01-31 23:59:59.999999");
        } finally {
            TimeZone.setDefault(usual);
        }
        assertThat(query("SELECT COUNT(*) FROM closed JOIN gl USING (posted)")).containsExactly("1");
        assertThat(plan()).contains("\"posted\" < ?");
    }

    @Test
    void validationAndExplainReadNoRows() {
        execute("CREATE VIEW gl AS SELECT 1 / (n - n) AS n FROM generate_series(1, 3) n");
        source("ledger", "gl", "temporal_mode: snapshot");
        workspace.project(TO_CSV);

        assertThat(workspace.command("validate").status()).isZero();
        assertThat(plan()).contains("SELECT \"n\" FROM \"gl\"");
        assertThat(workspace.failure()).hasMessageContainingAll("READ_FAILED", "division by zero");
    }

    @Test
    void aNameThatTheServerWouldCutIsRefused() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS n").project(TO_TABLE.replace("closed", "x".repeat(64)));

        assertThat(workspace.failure()).hasMessageContaining("longer than 63 bytes");
    }

    @Test
    void aWrongPasswordIsNeitherShownNorRecorded() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS n").project(TO_TABLE);
        workspace.write(
                "warehouse.yaml",
                workspace.text("warehouse.yaml").replace("&currentSchema", "&password=s3cret&currentSchema"));

        assertThat(workspace
                        .command("--debug", "run", "close", "--period", "2026-01")
                        .err())
                .contains("authentication failed")
                .doesNotContain("s3cret");
    }

    @Test
    void aTableThatIsReadIsKnownUnderAnotherName() {
        execute("CREATE TABLE closed (n integer, _period text)", "INSERT INTO closed VALUES (1, '2026-01')");
        source("ledger", schema + ".closed", "temporal_mode: period");

        assertThat(workspace.project(TO_TABLE).failure()).hasMessageContaining("where the run reads");
    }
}
