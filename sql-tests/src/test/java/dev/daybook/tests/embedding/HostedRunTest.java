package dev.daybook.tests.embedding;

import static dev.daybook.planner.builder.Clause.aggregate;
import static dev.daybook.planner.builder.Clause.append;
import static dev.daybook.planner.builder.Clause.check;
import static dev.daybook.planner.builder.Clause.dataset;
import static dev.daybook.planner.builder.Clause.delete;
import static dev.daybook.planner.builder.Clause.join;
import static dev.daybook.planner.builder.Clause.output;
import static dev.daybook.planner.builder.Clause.reference;
import static dev.daybook.planner.builder.Clause.update;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.builder.Clause;
import dev.daybook.planner.builder.WorkspaceBuilder;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.host.EnumerableRunner;
import dev.daybook.planner.host.HostedRun;
import dev.daybook.planner.host.SchemaCatalog;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.DaybookTypeSystem;
import dev.daybook.planner.type.Values;
import dev.daybook.rules.Optimizer;
import java.math.BigDecimal;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostedRunTest {
    private static final ColumnType MONEY = ColumnType.decimal(38, 2);
    private static final List<Column> LEDGER = List.of(
            new Column("_period", ColumnType.STRING),
            new Column("account", ColumnType.STRING),
            new Column("amount", MONEY),
            new Column("posted", ColumnType.TIMESTAMP));

    private final List<String> rows = new ArrayList<>();
    private Host host;

    @BeforeEach
    void connect() throws SQLException {
        host = new Host();
        ledger(
                line("2026-01", "€ cash", "2400000.00"),
                line("2026-01", "fees", "0.00"),
                line("2026-02", "fees", "1.00"));
    }

    @AfterEach
    void disconnect() throws SQLException {
        host.close();
    }

    private static List<Object> line(String period, String account, String amount) {
        return Arrays.asList(period, account, new BigDecimal(amount), LocalDateTime.parse("2026-01-31T23:59:59.999"));
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // only read
    private void ledger(List<Object>... lines) {
        host.add("LEDGER", LEDGER, List.of(lines));
    }

    private static Workspace workspace(Clause... operations) {
        return new WorkspaceBuilder()
                .dataset(dataset("ledger", TemporalMode.PERIOD))
                .dataset(dataset("rates", TemporalMode.SNAPSHOT))
                .project("close", reference("ledger"), operations)
                .build();
    }

    private List<Fault> run(Clause... operations) throws SQLException {
        return host.run(host.plan(workspace(operations), "close", "2026-01", false), this::note);
    }

    private void note(EnumerableRunner.Result result) {
        result.rows().forEach(row -> rows.add(row.stream().map(Values::quote).collect(joining(" "))));
    }

    private void assertFails(ErrorCode code, String mention, Clause... operations) {
        assertThatThrownBy(() -> run(operations))
                .hasMessageStartingWith("error[" + code + "]")
                .hasMessageContaining(mention);
    }

    @Test
    void keepsDigitsMicrosecondsTextAndGuards() throws SQLException {
        run(
                delete().where("amount = 0"),
                update().set("gross", "amount / 0.95").set("posted", "posted + INTERVAL '0.000999' SECOND"),
                output("closed", "account", "gross", "posted").where("1 / amount > 0 AND account >= '€'"));

        assertThat(rows).containsExactly("'€ cash' 2526315.789473684210526316 TIMESTAMP '2026-01-31 23:59:59.999999'");
    }

    @Test
    void anOutputSurvivesALaterFailure() {
        assertFails(
                ErrorCode.DIVISION_BY_ZERO,
                "operation 2",
                output("before", "account"),
                update().set("inverse", "1 / amount"),
                output("after", "inverse"));

        assertThat(rows).containsExactly("'€ cash'", "'fees'");
    }

    @Test
    void aTotalThatOutgrowsItsTypeOverflows() {
        String large = "9" + "0".repeat(35) + ".00";
        ledger(line("2026-01", "a", large), line("2026-01", "b", large));

        assertFails(
                ErrorCode.OVERFLOW,
                "operation 1",
                aggregate().set("amount", "SUM(amount)"),
                output("closed", "amount"));
    }

    @Test
    void lookupsAreCheckedThoughNothingReadsThem() {
        host.add("rates", List.of(new Column("account", ColumnType.STRING)), List.of(List.of("fees"), List.of("fees")));
        Clause rate = join("r", "rates", "r.account = account");
        Clause output = output("closed", "amount");

        assertFails(ErrorCode.LOOKUP_MISSED, "account = '€ cash'", update(rate).set("x", "1"), output);
        assertFails(
                ErrorCode.LOOKUP_AMBIGUOUS,
                "account = 'fees'",
                update(rate.with("required", false)).set("x", "1"),
                output);
    }

    @Test
    void anAssertionWarnsOrStops() throws SQLException {
        assertThat(run(check("amount > 0").with("severity", Assert.Severity.WARN)))
                .singleElement()
                .asString()
                .contains("does not hold for 1 row", "account = 'fees'");
        assertFails(ErrorCode.ASSERTION_FAILED, "1 group", check("SUM(amount) = 0"));
    }

    @ParameterizedTest
    @CsvSource({
        "2026-1, 1.00, BAD_DATA, '2026-1'",
        ", 1.00, BAD_DATA, NULL",
        "2026-01, 1.005, BAD_DATA, 1.005",
        "2026-03, 1.00, EMPTY_INPUT, 2026-01"
    })
    void aHostsRowsAreCheckedAsAFilesAre(String period, String amount, ErrorCode code, String mention) {
        if (code == ErrorCode.EMPTY_INPUT) {
            ledger(line(period, "a", amount));
        } else {
            ledger(line("2026-01", "a", "1.00"), line(period, "b", amount));
        }

        assertFails(code, mention, output("closed", "amount"));
    }

    @Test
    void builtDefinitionsAreValidatedLikeWrittenOnes() {
        assertFails(ErrorCode.INVALID_DEFINITION, "selector", delete().with("selectr", "amount = 0"));
        assertFails(ErrorCode.COLUMN_NOT_FOUND, "amount", delete().where("amout = 0"));
        assertFails(ErrorCode.SOURCE_NOT_FOUND, "rates", append(reference("rates")));
    }

    /** A row of a table that Calcite finds by reflection. */
    public static final class Posting {
        public int line = 7;
        public BigDecimal amount = new BigDecimal("1.5");
        public java.sql.Date day = new java.sql.Date(0);
    }

    /** Its one table. */
    public static final class Books {
        public Posting[] ledger = {new Posting()};
    }

    @Test
    void readsJavaObjectsAsTheDeclaredTypes() throws SQLException {
        Workspace workspace = new WorkspaceBuilder()
                .dataset(dataset("ledger", TemporalMode.SNAPSHOT)
                        .column("line", ColumnType.INTEGER)
                        .column("amount", MONEY)
                        .column("day", ColumnType.DATE))
                .project(
                        "close",
                        reference("ledger"),
                        output("closed", "line", "amount").where("day < DATE '1970-01-03'"))
                .build();
        try (CalciteConnection connection =
                DriverManager.getConnection("jdbc:calcite:").unwrap(CalciteConnection.class)) {
            SchemaPlus books = connection.getRootSchema().add("books", new ReflectiveSchema(new Books()));
            HostedRun run = new HostedRun(
                    new Algebra(), workspace, "close", (String) null, new SchemaCatalog(workspace, books));

            new EnumerableRunner(connection, books).run(run.standardForm(run.plan(), false), this::note);
        }
        assertThat(rows).containsExactly("7 1.50");
    }

    @Test
    void plansInTheHostsClusterIfThatIsWideEnough() throws SQLException {
        Frameworks.ConfigBuilder config = Frameworks.newConfigBuilder().defaultSchema(host.schema());
        RelOptCluster narrow = RelBuilder.create(config.build()).getCluster();
        RelOptCluster wide = RelBuilder.create(
                        config.typeSystem(new DaybookTypeSystem()).build())
                .getCluster();
        Workspace workspace = workspace(delete().where("account = '€ cash'"), output("closed", "amount"));
        Algebra algebra = new Algebra(wide);
        HostedRun run =
                new HostedRun(algebra, workspace, "close", "2026-01", new SchemaCatalog(workspace, host.schema()));
        Plan plan = new Optimizer(algebra).optimizeForExport(run.plan());
        host.run(run.standardForm(plan, false), this::note);

        assertThat(rows).containsExactly("0.00");
        assertThat(plan.trees()).allMatch(tree -> tree.root().getCluster().equals(wide));
        assertThatThrownBy(() -> new Algebra(narrow)).hasMessageContaining("38 digits of a DECIMAL");
    }
}
