package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** One row with a column of each kind, and a dialect to use on it. */
final class Ledger {
    static final LocalDateTime NOW = LocalDateTime.parse("2026-02-03T08:30:00.000001");
    static final Expressions EXPRESSIONS = new Expressions(CalciteTypes.newFactory());
    static final Dialect DIALECT = dialect(
            "BIG", "amount > 10",
            "EITHER", "n = 1 OR {{BIG}}",
            "TYPO", "n = 1 AND amout > 10",
            "RISKY", "n / zero > 1",
            "PING", "{{PONG}}",
            "PONG", "NOT {{PING}}");

    private final List<Scope.Entry> entries = new ArrayList<>();
    private final List<Object> row = new ArrayList<>();

    static Ledger standard() {
        return new Ledger()
                .with("amount", ColumnType.decimal(18, 2), new BigDecimal("12.50"))
                .with("total", ColumnType.INTEGER, 2_400_000L)
                .with("rate", ColumnType.decimal(4, 2), new BigDecimal("0.95"))
                .with("n", ColumnType.INTEGER, 3L)
                .with("zero", ColumnType.INTEGER, 0L)
                .with("absent", ColumnType.INTEGER, null)
                .with("ratio", ColumnType.DOUBLE, 2.5)
                .with("memo", ColumnType.STRING, "héllo")
                .with("date", ColumnType.DATE, LocalDate.of(2026, 1, 31))
                .with("posted", ColumnType.TIMESTAMP, LocalDateTime.parse("2026-01-31T23:59:59.999999"))
                .with("net amount", ColumnType.INTEGER, 1L)
                .with("금액", ColumnType.INTEGER, 2L)
                .with("tags", ColumnType.NESTED, null)
                .with("fx.rate", ColumnType.decimal(4, 2), new BigDecimal("1.25"))
                .with("run.period", ColumnType.STRING, "2026-01")
                .with("run.period_end", ColumnType.DATE, LocalDate.of(2026, 1, 31));
    }

    /** The selectors are on lines 1, 2, 3 and so on. */
    static Dialect dialect(String... namesAndConditions) {
        Map<String, Text> selectors = new LinkedHashMap<>();
        for (int i = 0; i < namesAndConditions.length; i += 2) {
            String name = namesAndConditions[i];
            selectors.put(name, new Text(name, namesAndConditions[i + 1], new Location("close.yaml", i / 2 + 1)));
        }
        return new Dialect(EXPRESSIONS, selectors, NOW);
    }

    static Site site(String expression) {
        return new Site(
                3, "operation 3 (Drop empty lines)", new Text("selector", expression, new Location("close.yaml", 14)));
    }

    Ledger with(String name, ColumnType type, Object value) {
        int dot = name.indexOf('.');
        entries.add(new Scope.Entry(
                dot < 0 ? null : name.substring(0, dot), name.substring(dot + 1), EXPRESSIONS.ref(row.size(), type)));
        row.add(value);
        return this;
    }

    Scope scope() {
        return new Scope(entries);
    }

    RexNode translate(String expression) {
        return DIALECT.value(site(expression), scope()).orElseThrow();
    }

    Object evaluate(RexNode node) {
        return RowEvaluator.evaluate(node, row::get);
    }

    Object evaluate(String expression) {
        return evaluate(translate(expression));
    }

    String print(RexNode node) {
        return RexPrinter.print(node, scope().names());
    }

    /** The expression with the row's values in place of its columns, which folds it. */
    RexNode fold(String expression) {
        List<Scope.Entry> constants = new ArrayList<>();
        for (Scope.Entry entry : entries) {
            RexNode value = EXPRESSIONS.literal(row.get(constants.size()), Expressions.typeOf(entry.value()));
            constants.add(new Scope.Entry(entry.alias(), entry.name(), value));
        }
        return DIALECT.value(site(expression), new Scope(constants)).orElseThrow();
    }
}
