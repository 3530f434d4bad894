package dev.daybook.tests.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.sql.Access;
import dev.daybook.sql.PreparedQuery;
import dev.daybook.sql.QueryResult;
import dev.daybook.sql.TableInfo;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlServiceTest {
    private static final Access CLOSED_ONLY = new Access(false, Set.of("closed"));

    private TestWorkspace workspace;
    private Sql sql;

    @BeforeEach
    void declare(@TempDir Path folder) {
        workspace = new TestWorkspace(folder).dataset("ledger", "period", """
                        FROM (VALUES ('2026-01', 'cash', 10.50, DATE '2026-01-05'), ('2026-01', 'rent', 4.25, DATE '2026-01-20'),
                                     ('2026-02', 'cash', 7.00, DATE '2026-02-03')) AS v(_period, "Account", amount, date)""").project("""
                        - {type: output, columns: [account, amount], register_as_dataset: closed}
                        - {type: output, columns: [amount], register_as_dataset: payroll}
                        """);
        sql = Sql.of(folder);
    }

    private List<String> tables(Access access) {
        return sql.service().tables(access).stream()
                .map(table -> table.schema() + "." + table.name())
                .toList();
    }

    @Test
    void everyListedTableCanBeSelectedFromWithItsListedColumns() {
        workspace.run();

        assertThat(tables(Access.ADMIN))
                .contains("datasets.closed", "datasets.payroll", "daybook.runs", "daybook.versions", "sources.ledger");
        for (TableInfo table : sql.service().tables(Access.ADMIN)) {
            String query = "SELECT * FROM \"" + table.schema() + "\".\"" + table.name() + "\"";
            assertThat(sql.prepare(query).columns())
                    .isEqualTo(table.columns().stream()
                            .map(TableInfo.ColumnInfo::column)
                            .toList());
            assertThat(sql.rows(query)).isNotEmpty();
        }
    }

    @Test
    void aNewVersionAppearsInAPreparedQueryAndOldOnesKeepTheirNumber() {
        workspace.run("2026-01");
        PreparedQuery total = sql.prepare("SELECT SUM(amount) FROM datasets.closed");
        workspace.run("2026-02");

        assertThat(Sql.rows(total.execute(List.of()))).containsExactly("21.75");
        assertThat(sql.rows("SELECT SUM(amount) FROM datasets.\"closed@1\"")).containsExactly("14.75");
        assertThat(sql.rows("SELECT version, row_count FROM daybook.versions WHERE dataset = 'closed'"))
                .containsExactly("1|2", "2|3");
        assertThat(sql.rows("SELECT period, status FROM daybook.runs"))
                .containsExactly("2026-01|succeeded", "2026-02|succeeded");
        assertThat(sql.failure("SELECT * FROM datasets.\"closed@3\""))
                .hasMessageContaining("Available: closed@1, closed@2");
    }

    @Test
    void aRunningQueryKeepsItsVersion() {
        workspace.run("2026-01");
        QueryResult running = sql.prepare("SELECT amount FROM datasets.closed").execute(List.of());
        workspace.run("2026-02");

        assertThat(Sql.rows(running)).containsExactly("10.50", "4.25");
    }

    @Test
    void aUserSeesOnlyTheLatestVersionsGranted() {
        workspace.run();

        assertThat(sql.service().schemas(CLOSED_ONLY)).containsExactly("datasets");
        assertThat(tables(CLOSED_ONLY)).containsExactly("datasets.closed");
        assertThat(sql.as(CLOSED_ONLY).rows("SELECT COUNT(*) FROM CLOSED")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"payrol", "\"closed@1\"", "sources.ledgr", "daybook.runs", "TABLE(pipeline('clos', '2026-01'))"})
    void whatIsNotGrantedIsInNoHint(String table) {
        workspace.run();

        DaybookException failure = sql.as(CLOSED_ONLY).failure("SELECT * FROM " + table);

        assertThat(failure.code()).isEqualTo(ErrorCode.DATASET_NOT_FOUND);
        assertThat(failure.faults().get(0).hint()).doesNotContain("payroll", "ledger", "runs", "\"close\"");
    }

    @Test
    void aTableThatIsNotGrantedFailsLikeOneThatDoesNotExist() {
        workspace.run();
        Sql user = sql.as(CLOSED_ONLY);

        assertThat(user.failure("SELECT * FROM payroll").getMessage())
                .isEqualTo(user.failure("SELECT * FROM pensions").getMessage().replace("pensions", "payroll"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO ledger VALUES (1)",
                "UPDATE ledger SET amount = 0",
                "delete from ledger",
                "CREATE TABLE t (a INT)",
                "DROP TABLE ledger",
                "ALTER SESSION SET x = 1",
                "EXPLAIN PLAN FOR INSERT INTO ledger VALUES (1)"
            })
    void onlyQueriesAreTaken(String statement) {
        assertThat(sql.failure(statement).code()).isEqualTo(ErrorCode.READ_ONLY);
    }

    @Test
    void aBrokenSourceLeavesTheOthersAlone() {
        workspace
                .write("rates.yaml", "dataset: {id: rates, temporal_mode: snapshot}")
                .write("data/rates.parquet", "not Parquet");
        workspace.write("budget.yaml", "dataset: {id: budget, temporal_mode: weekly}");

        assertThat(tables(Access.ADMIN)).contains("sources.ledger").doesNotContain("sources.rates", "sources.budget");
        assertThat(sql.rows("SELECT COUNT(*) FROM ledger")).containsExactly("3");
        assertThat(sql.failure("SELECT * FROM rates")).hasMessageContaining("data/rates.parquet");
        assertThat(sql.failure("SELECT * FROM budget")).hasMessageContaining("weekly");
    }

    @Test
    void changedFilesAndDefinitionsAreNoticed() throws IOException {
        for (String file : workspace.files()) {
            Files.setLastModifiedTime(
                    workspace.path(file), FileTime.from(Instant.now().minusSeconds(60)));
        }
        PreparedQuery all = sql.prepare("SELECT * FROM ledger");

        workspace.parquet("data/ledger.parquet", "SELECT '2026-03' AS _period, 1 AS n");
        assertThat(Sql.rows(all.execute(List.of()))).containsExactly("1|2026-03");

        workspace.write(
                "ledger.yaml",
                "dataset: {id: ledger, temporal_mode: period, columns: [{name: n, type: decimal, precision: 3, scale: 1}]}");
        assertThat(sql.rows("SELECT n FROM ledger")).containsExactly("1.0");
    }

    @Test
    void resultsKeepTheStoredSpelling() {
        assertThat(Column.names(sql.prepare("SELECT ACCOUNT, l.Amount, date AS Day, account FROM LEDGER l")
                        .columns()))
                .containsExactly("Account", "amount", "Day", "Account");
    }

    @Test
    void parametersTakeTheTypesOfWhatTheyMeet() {
        PreparedQuery query = sql.prepare("SELECT amount * ? FROM ledger WHERE date >= ? AND account LIKE ? LIMIT ?");

        assertThat(query.parameters())
                .extracting(ColumnType::kind)
                .containsExactly(
                        ColumnType.Kind.DECIMAL, ColumnType.Kind.DATE, ColumnType.Kind.STRING, ColumnType.Kind.INTEGER);
        assertThat(Sql.rows(query.execute(List.of(new BigDecimal("1.005"), LocalDate.of(2026, 1, 6), "%", 1L))))
                .containsExactly("4.27125");
    }

    @Test
    void parametersReachTheScanUnrounded() {
        String query = "SELECT account FROM ledger WHERE amount > ? AND date < ?";
        Object[] values = {new BigDecimal("10.499"), LocalDate.of(2026, 2, 1)};

        assertThat(sql.rows(query, values)).containsExactly("cash");
        assertThat(sql.explain(query, values))
                .contains("filter: amount > 10.499 AND date < DATE '2026-02-01'")
                .doesNotContain("Filter");
    }

    @Test
    void aParameterIsNeverSql() {
        assertThat(sql.rows("SELECT COUNT(*), ? FROM ledger WHERE account = ?", "'", "cash' OR 'a' = 'a"))
                .containsExactly("0|'");
    }

    @Test
    void aParameterThatCannotBeHeldIsRefused() {
        assertThat(sql.failure("SELECT ?", new BigDecimal("1e40")))
                .hasMessageContaining("parameter 1 has more than 38 digits");
        assertThat(sql.failure("SELECT ?", LocalTime.ofNanoOfDay(1))).hasMessageContaining("finer than a microsecond");
        assertThat(sql.failure("SELECT ?, ?", 1L)).hasMessageContaining("has 2 parameters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM ledger WHERE 1 = 0",
                "SELECT * FROM (SELECT account, SUM(amount) FROM ledger GROUP BY 1) AS t LIMIT 0",
                "SELECT * FROM TABLE(pipeline('close', '2026-01')) WHERE 0 = 1"
            })
    void aProbeReadsNoData(String probe) {
        assertThat(sql.rows(probe)).isEmpty();
        assertThat(sql.explain(probe)).doesNotContain("Scan");
    }

    @Test
    void aCancelledQueryStops() {
        workspace.dataset("numbers", "snapshot", "SELECT range AS n FROM range(100000)");
        try (QueryResult endless =
                sql.prepare("SELECT a.n FROM numbers a, numbers b").execute(List.of())) {
            assertThat(endless.next()).isNotNull();

            endless.cancel();

            assertThatThrownBy(endless::next).hasMessageContaining("CANCELLED");
        }
    }

    @Test
    void aQueryThatDoublesAtEveryStepIsRefused() {
        String chain = IntStream.range(1, 40)
                .mapToObj(
                        step -> ", t%d AS (SELECT * FROM t%d UNION ALL SELECT * FROM t%2$d)".formatted(step, step - 1))
                .collect(joining());

        assertThat(sql.failure("WITH t0 AS (SELECT 1 AS a)" + chain + " SELECT * FROM t39")
                        .code())
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void longListsAndChainsArePlanned() {
        String list = IntStream.range(0, 5000).mapToObj(Integer::toString).collect(joining(", "));

        assertThat(sql.rows("SELECT account FROM ledger WHERE amount IN (" + list + ")"))
                .containsExactly("cash");
        assertThat(sql.rows("SELECT account FROM ledger WHERE amount = " + list.replace(", ", " OR amount = ")))
                .containsExactly("cash");
        assertThat(sql.rows("SELECT SUM(n) FROM (VALUES " + list + ") AS v(n)")).containsExactly("12497500");
    }
}
