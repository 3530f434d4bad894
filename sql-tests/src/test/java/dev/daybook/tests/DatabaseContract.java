package dev.daybook.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every database. Each test has an empty one, as the datasource {@code warehouse}. */
abstract class DatabaseContract {
    static final String TO_CSV = "- {type: output, destination: out/all.csv, columns: ['*']}";
    static final String TO_TABLE =
            "- {type: output, destination: {datasource_id: warehouse, table: closed}, columns: ['*']}\n";

    TestWorkspace workspace;
    Connection database;

    /** Makes an empty database, and defines the datasource in {@code warehouse.yaml}. */
    abstract Connection create() throws SQLException;

    /** Makes the insertion into {@code closed} of the row with {@code n = 9000} fail. */
    abstract void sabotage();

    @BeforeEach
    void open(@TempDir Path root) throws SQLException {
        workspace = new TestWorkspace(root);
        database = create();
    }

    @AfterEach
    void close() throws SQLException {
        database.close();
    }

    void execute(String... statements) {
        try (Statement statement = database.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    List<String> query(String sql) {
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(rows.getString(column));
                }
                lines.add(String.join("|", values));
            }
            return lines;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Declares a dataset that is read from a table. */
    void source(String id, String table, String keys) {
        workspace.write(id + ".yaml", """
                dataset: {id: %1$s, resolver_id: %1$s, %3$s}
                ---
                resolver: {id: %1$s, rules: [{datasource_id: warehouse, table: '%2$s'}]}
                """.formatted(id, table.replace("'", "''"), keys));
    }

    List<String> written(String period) {
        workspace.run(period);
        return workspace.text("out/all.csv").lines().skip(1).toList();
    }

    String plan() {
        return workspace.command("explain", "close", "--period", "2026-01").out();
    }

    private void ledgerTable() {
        execute(
                "CREATE TABLE gl (id integer PRIMARY KEY, account text, amount decimal(12,2), _period text)",
                "INSERT INTO gl VALUES (3, '0012', 0.1, '2026-01'), (1, '12', -5, '2026-01'), (2, NULL, 7.25, '2026-02')");
        source("ledger", "GL", "temporal_mode: period");
        workspace.project(TO_CSV);
    }

    private void months(int rowsEach) {
        workspace
                .dataset(
                        "ledger",
                        "period",
                        "SELECT i AS n, '2026-0' || m AS _period FROM range(1, 5) a(m), range(%d) b(i)"
                                .formatted(rowsEach))
                .project(TO_TABLE);
    }

    private List<String> counts() {
        return query("SELECT _period, COUNT(*) FROM closed GROUP BY 1 ORDER BY 1");
    }

    @Test
    void readsAPeriodInTheOrderOfTheKey() {
        ledgerTable();

        assertThat(written("2026-01")).containsExactly("1,12,-5.00", "3,0012,0.10");
    }

    @Test
    void explainShowsTheRemoteSqlWithOnlyTheColumnsNeeded() {
        ledgerTable();
        workspace.project("- {type: output, selector: id > 1, destination: out/all.csv, columns: [account]}");

        assertThat(plan())
                .contains(
                        "SELECT \"id\", \"account\", \"_period\" FROM ",
                        "\"_period\" = ?",
                        "\"id\" > ?",
                        "ORDER BY \"id\"");
    }

    @Test
    void aRowHasOneIdInEveryOutput() {
        ledgerTable();
        workspace.project("""
         - {type: output, selector: id = 3, destination: out/one.csv, columns: [id, _row_id]}
         - {type: copy, selector: id = 1, assignments: [{column: id, expression: 9}]}
         - {type: output, destination: out/all.csv, columns: [id, _row_id]}
         """);

        assertThat(written("2026-01"))
                .hasSize(3)
                .contains(workspace.text("out/one.csv").lines().toList().get(1));
    }

    @Test
    void filesAndTablesMakeOneDataset() {
        ledgerTable();
        workspace
                .write("ledger.yaml", """
                dataset: {id: ledger, temporal_mode: period, columns: [{name: id, type: integer}]}
                ---
                resolver:
                  id: lake
                  is_default: true
                  rules:
                    - {when: "period <> '2026-02'", path: "data/{{period}}.csv"}
                    - {datasource_id: warehouse, table: gl}
                """)
                .write("data/2026-01.csv", "id\n10\n")
                .write("data/2026-03.csv", "id\n30\n");

        assertThat(written("2026-Q1")).containsExactly("10", "30", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'2026-1'", "NULL"})
    void theRemoteFilterDoesNotHideABadPeriod(String period) {
        ledgerTable();
        execute("INSERT INTO gl VALUES (4, 'x', 1, " + period + ")");

        assertThat(workspace.command("validate").err()).isEmpty();
        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", "warehouse:GL", period + " is not a month");
    }

    @Test
    void aDateColumnPlacesRowsAndMayNotBeNull() {
        execute("CREATE TABLE gl (day date)", "INSERT INTO gl VALUES ('2026-01-31'), ('2026-02-01')");
        source("ledger", "gl", "temporal_mode: period, period_column: day");
        workspace.project(TO_CSV);
        assertThat(written("2026-01")).containsExactly("2026-01-31");

        execute("INSERT INTO gl VALUES (NULL)");
        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", "NULL");
    }

    @Test
    void aMissingTableOrDatasourceIsNamed() {
        source("ledger", "nowhere", "temporal_mode: snapshot");
        workspace.project(TO_CSV);
        assertThat(workspace.failure()).hasMessageContainingAll("SOURCE_NOT_FOUND", "has no table nowhere");

        workspace.write("warehouse.yaml", "datasource: {id: warehose, url: 'jdbc:none'}");
        assertThat(workspace.failure()).hasMessageContaining("did you mean \"warehose\"");
    }

    @Test
    void loadingNeverRounds() {
        execute("CREATE TABLE gl (amount numeric)", "INSERT INTO gl VALUES (1.005)");
        source(
                "ledger",
                "gl",
                "temporal_mode: snapshot, columns: [{name: amount, type: decimal, precision: 9, scale: 2}]");
        workspace.project(TO_CSV);

        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", "amount", "1.005");
    }

    /** Columns {@code s} and {@code x} take the types that differ most from ours. */
    void checkFiltersAgreeWithFiles(String textType, String doubleType) {
        execute("CREATE TABLE gl (id integer PRIMARY KEY, s %s, n integer, d decimal(6,2), x %s, day date, b boolean)"
                .formatted(textType, doubleType));
        List<List<String>> values = List.of(
                List.of("'a'", "'A'", "'a '", "'B'", "'b'", "'é'", "''", "'0012'", "'12'"),
                List.of("1", "2", "-3"),
                List.of("1.50", "2", "-0.01"),
                List.of("0.1", "2", "0"),
                List.of("'2026-01-31'", "'2026-02-01'"),
                List.of("TRUE", "FALSE"));
        Random random = new Random(5);
        execute("INSERT INTO gl VALUES "
                + IntStream.range(0, 150)
                        .mapToObj(id -> values.stream()
                                .map(column -> random.nextInt(6) == 0 ? "NULL" : pick(column, random))
                                .collect(joining(", ", "(" + id + ", ", ")")))
                        .collect(joining(", ")));
        source("ledger", "gl", "temporal_mode: snapshot");
        workspace
                .project("- {type: output, destination: data/copy.parquet, columns: ['*']}")
                .run();
        workspace.write("copy.yaml", "dataset: {id: copy, temporal_mode: snapshot}");

        for (int trial = 0; trial < 40; trial++) {
            String condition = condition(values, random, 2);
            String operations = (trial % 2 == 0 ? "- {type: delete, selector: \"%s\"}\n- {" : "- {selector: \"%s\", ")
                            .formatted(condition)
                    + "type: output, destination: out/all.csv, columns: [id]}";
            workspace.project("close", "copy", operations);
            List<String> expected = written("2026-01");
            workspace.project(operations);
            assertThat(written("2026-01")).as(operations).isEqualTo(expected);
        }
    }

    private static String condition(List<List<String>> values, Random random, int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return pick(List.of("", "", "NOT "), random) + "(" + condition(values, random, depth - 1)
                    + pick(List.of(" AND ", " OR "), random) + condition(values, random, depth - 1) + ")";
        }
        int column = random.nextBoolean() ? 0 : random.nextInt(values.size());
        String form = pick(
                List.of("c = v", "c <> v", "c < v", "v <= c", "c > v", "c IN (v, w)", "c NOT IN (v, w)", "c IS NULL"),
                random);
        return form.replace("c", "%1$s")
                .replace("v", "%2$s")
                .replace("w", "%3$s")
                .formatted(
                        List.of("s", "n", "d", "x", "day", "b").get(column),
                        pick(values.get(column), random),
                        pick(values.get(column), random));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void everyTypeComesBackAsItWasWritten() {
        workspace.dataset("ledger", "snapshot", """
                FROM (VALUES
                  (1, e'a\\tb\\nc\\r' || chr(92) || 'N €😀', 12345678901234567890.123456789012345678::DECIMAL(38,18), 0.10::DECIMAL(9,2), 0.1::DOUBLE, true,
                    '\\x00\\xFF'::BLOB, DATE '1500-03-01', TIME '23:59:59.999999', TIMESTAMP '2026-03-29 02:30:00.000001'),
                  (-9223372036854775807, '', -1, -9999999.99, '-inf'::DOUBLE, false, ''::BLOB, DATE '9999-12-31', TIME '00:00', TIMESTAMP '2026-01-01'),
                  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                ) t(n, "Text", wide, amount, x, flag, bytes, day, clock, moment)""");
        workspace
                .project(TO_TABLE + "- {type: output, destination: out/before.parquet, columns: ['*']}")
                .run();
        source("closed", "closed", "temporal_mode: period");
        workspace
                .project("back", "closed", "- {type: output, destination: out/after.parquet, columns: ['*']}")
                .run(RunRequest.of("back", "2026-01"));

        assertThat(workspace.rows("out/after.parquet")).hasSize(3).isEqualTo(workspace.rows("out/before.parquet"));
    }

    @Test
    void aRunReplacesItsOwnPeriodsOnly() {
        months(5000);
        workspace.run("2026-Q1");
        workspace.run("2026-04");
        months(2);
        RunResult result = workspace.run("2026-02");

        assertThat(result.outputs())
                .map(RunResult.Output::destination, RunResult.Output::rows)
                .containsExactly(tuple("warehouse:closed", 2L));
        assertThat(counts()).containsExactly("2026-01|5000", "2026-02|2", "2026-03|5000", "2026-04|5000");
        assertThat(workspace
                        .command("run", "close", "--period", "2026-01..2026-03")
                        .status())
                .isZero();
        assertThat(counts()).containsExactly("2026-01|2", "2026-02|2", "2026-03|2", "2026-04|5000");
    }

    @Test
    void aRunWithNoPeriodReplacesTheRowsWithNone() {
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS n").project(TO_TABLE);
        workspace.run(RunRequest.of("close", null));
        workspace.run(RunRequest.of("close", null));

        assertThat(counts()).containsExactly("null|1");
    }

    @Test
    void aMonthIsNotAddedToTheQuarterThatHoldsIt() {
        workspace
                .dataset("ledger", "snapshot", "SELECT 1 AS n")
                .project(TO_TABLE)
                .run("2026-Q1");

        assertThat(workspace.failure()).hasMessageContainingAll("WRITE_FAILED", "holds rows of 2026-Q1");
        assertThat(counts()).containsExactly("2026-Q1|1");
    }

    @Test
    void aFailureMidWriteLeavesTheTableAsItWasAndStopsLaterOutputs() {
        months(3);
        workspace.run();
        sabotage();
        months(20_000);
        workspace.project("- {type: output, destination: out/before.csv}\n" + TO_TABLE + TO_CSV);

        assertThat(workspace.failure()).hasMessageContainingAll("WRITE_FAILED", "warehouse:closed");
        assertThat(counts()).containsExactly("2026-01|3");
        assertThat(workspace.files()).contains("out/before.csv").doesNotContain("out/all.csv");
    }

    @Test
    void aTableIsWrittenOnlyIfEverythingBeforeItSucceeded() {
        months(3);
        workspace.project(TO_TABLE + "- {type: assert, condition: n > 0}\n" + TO_TABLE.replace("closed", "later"));

        assertThat(workspace.failure()).hasMessageContaining("ASSERTION_FAILED");
        assertThat(counts()).containsExactly("2026-01|3");
        assertThatThrownBy(() -> query("SELECT * FROM later")).hasMessageContaining("later");
    }

    @Test
    void aDryRunCreatesNothing() {
        months(3);

        assertThat(workspace
                        .command("run", "close", "--period", "2026-01", "--dry-run")
                        .out())
                .contains("would write warehouse:closed");
        assertThatThrownBy(this::counts).hasMessageContaining("closed");
    }

    @Test
    void runsOfOverlappingPeriodsDoNotDoubleRows() {
        months(3000);
        Stream.of("2026-01", "2026-Q1").parallel().forEach(workspace::run);

        assertThat(counts()).containsExactly("2026-01|3000", "2026-02|3000", "2026-03|3000");
    }

    void checkRefused(String type, String value, String code) {
        execute("CREATE TABLE closed (v " + type + ", _period text)");
        workspace.dataset("ledger", "snapshot", "SELECT " + value + " AS v").project(TO_TABLE);

        assertThat(workspace.failure()).hasMessageContainingAll(code, "\"v\"");
        assertThat(counts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            decimal(9,2) | 1.005                           | WRITE_FAILED
            integer      | 1.5                             | WRITE_FAILED
            date         | TIMESTAMP '2026-01-31 10:00:00' | WRITE_FAILED
            integer      | '0012'                          | TYPE_MISMATCH
            """)
    void aValueIsNeverRoundedByItsColumn(String type, String value, String code) {
        checkRefused(type, value, code);
    }

    @Test
    void anExistingTableIsFilledByName() {
        execute("CREATE TABLE closed (note text DEFAULT 'kept', _period varchar(7), \"AMOUNT\" numeric, n integer)");
        workspace
                .dataset("ledger", "snapshot", "SELECT 2.00 AS n, 0.1234567890123 AS amount")
                .project(TO_TABLE)
                .run();
        assertThat(query("SELECT * FROM closed")).containsExactly("kept|2026-01|0.1234567890123|2");

        workspace.dataset("ledger", "snapshot", "SELECT 1 AS amout");
        assertThat(workspace.command("validate").err()).contains("COLUMN_NOT_FOUND", "did you mean \"AMOUNT\"");
    }

    @Test
    void aTableCannotBeReadAndWrittenOrWrittenTwice() {
        ledgerTable();
        workspace.project(TO_TABLE.replace("closed", "gl"));
        assertThat(workspace.failure()).hasMessageContaining("where the run reads dataset \"ledger\"");

        workspace.project(TO_TABLE + TO_TABLE);
        assertThat(workspace.failure()).hasMessageContaining("which operation 1 writes too");
    }

    @Test
    void twoProjectsCannotShareATable() {
        months(1);
        workspace.project("other", "ledger", TO_TABLE);

        assertThat(workspace.command("run", "--all", "--period", "2026-01").err())
                .contains("which project \"close\" writes too");
    }

    @Test
    void hostileNamesAndValuesStayText() {
        String table = "x\"; DROP TABLE keep; --?'";
        execute("CREATE TABLE keep (n integer)");
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT unnest(['''); DROP TABLE keep; --', '\\.', 'other']) AS \"a\"\"); --?\"")
                .project(TO_TABLE.replace("closed", "'" + table.replace("'", "''") + "'"))
                .run();
        source("ledger", table, "temporal_mode: period");
        workspace.project("""
                - type: output
                  destination: out/all.csv
                  columns: ['*']
                  selector: |
                    "a\""); --?" IN ('''); DROP TABLE keep; --', '\\.')
                """);

        assertThat(written("2026-01")).containsExactly("'); DROP TABLE keep; --", "\\.");
        assertThat(query("SELECT COUNT(*) FROM keep")).containsExactly("0");
    }
}
