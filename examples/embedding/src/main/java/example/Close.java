package example;

import static dev.daybook.planner.builder.Clause.aggregate;
import static dev.daybook.planner.builder.Clause.allocate;
import static dev.daybook.planner.builder.Clause.check;
import static dev.daybook.planner.builder.Clause.dataset;
import static dev.daybook.planner.builder.Clause.delete;
import static dev.daybook.planner.builder.Clause.join;
import static dev.daybook.planner.builder.Clause.output;
import static dev.daybook.planner.builder.Clause.reference;
import static dev.daybook.planner.builder.Clause.update;

import dev.daybook.planner.builder.WorkspaceBuilder;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.host.EnumerableRunner;
import dev.daybook.planner.host.HostedRun;
import dev.daybook.planner.host.SchemaCatalog;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.rules.Optimizer;
import java.math.BigDecimal;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;

/** Closes two months of a ledger that lives in this program. February lacks a rate, and is stopped. */
public final class Close {
    private static final ColumnType MONEY = ColumnType.decimal(18, 2);

    private static final Workspace DEFINITIONS = new WorkspaceBuilder()
            .dataset(dataset("ledger", TemporalMode.PERIOD)
                    .column("team", ColumnType.STRING)
                    .column("currency", ColumnType.STRING)
                    .column("amount", MONEY))
            .dataset(dataset("rates", TemporalMode.SNAPSHOT))
            .dataset(dataset("teams", TemporalMode.SNAPSHOT))
            .project(
                    "close",
                    reference("ledger"),
                    delete().where("amount = 0"),
                    update(join("fx", "rates", "fx.currency = currency")).set("usd", MONEY, "amount * fx.rate"),
                    allocate(join("t", "teams", "t.heads > 0"), "t.heads", "usd")
                            .where("team = 'shared'")
                            .set("team", "t.name"),
                    check("team <> 'shared'"),
                    aggregate("team").set("usd", "SUM(usd)").with("keep_details", false),
                    output("costs", "team", "usd"))
            .build();

    public static void main(String[] arguments) throws SQLException {
        try (CalciteConnection connection =
                DriverManager.getConnection("jdbc:calcite:").unwrap(CalciteConnection.class)) {
            SchemaPlus books = connection.getRootSchema().add("books", new ReflectiveSchema(new Books()));
            for (String period : List.of("2026-01", "2026-02")) {
                Algebra algebra = new Algebra();
                HostedRun run =
                        new HostedRun(algebra, DEFINITIONS, "close", period, new SchemaCatalog(DEFINITIONS, books));
                Plan plan = new Optimizer(algebra).optimizeForExport(run.plan());
                try {
                    new EnumerableRunner(connection, books)
                            .run(run.standardForm(plan, false), result -> result.rows()
                                    .forEach(row -> System.out.println(period + " " + row)));
                } catch (DaybookException e) {
                    System.out.println(period + " " + e.code() + ": " + e.faults().get(0).message());
                }
            }
        }
    }

    /** Calcite makes a table of each array. */
    public static final class Books {
        public final Posting[] ledger = {
            new Posting("2026-01", "sales", "EUR", "1000.05"),
            new Posting("2026-01", "shared", "USD", "100.00"),
            new Posting("2026-01", "audit", "CHF", "0.00"),
            new Posting("2026-02", "audit", "CHF", "80.00")
        };
        public final Rate[] rates = {new Rate("EUR", "1.1"), new Rate("USD", "1")};
        public final Team[] teams = {new Team("audit", 1), new Team("legal", 1), new Team("sales", 1)};
    }

    public static final class Posting {
        public final String _period;
        public final String team;
        public final String currency;
        public final BigDecimal amount;

        Posting(String period, String team, String currency, String amount) {
            this._period = period;
            this.team = team;
            this.currency = currency;
            this.amount = new BigDecimal(amount);
        }
    }

    public static final class Rate {
        public final String currency;
        public final BigDecimal rate;

        Rate(String currency, String rate) {
            this.currency = currency;
            this.rate = new BigDecimal(rate);
        }
    }

    public static final class Team {
        public final String name;
        public final int heads;

        Team(String name, int heads) {
            this.name = name;
            this.heads = heads;
        }
    }
}
