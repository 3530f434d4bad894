package dev.daybook.planner.dialect;

import static dev.daybook.planner.dialect.Ledger.DIALECT;
import static dev.daybook.planner.dialect.Ledger.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
    private final Ledger ledger = Ledger.standard();

    @Test
    void reportsEveryUnknownColumnOnceWithACaret() {
        Scope scope = new Ledger()
                .with("journal_id", ColumnType.STRING, "")
                .with("amount", ColumnType.INTEGER, 0L)
                .scope();
        assertThatThrownBy(() -> DIALECT.condition(site("amout = 0\nOR ABS(amout + vat) > 1"), scope))
                .hasMessage("""
                error[COLUMN_NOT_FOUND]: close.yaml:14: operation 3 (Drop empty lines) uses "amout"
                    selector: amout = 0 OR ABS(amout + vat) > 1
                              ^^^^^
                  did you mean "amount"? Available: journal_id, amount
                error[COLUMN_NOT_FOUND]: close.yaml:14: operation 3 (Drop empty lines) uses "vat"
                    selector: amout = 0 OR ABS(amout + vat) > 1
                                                       ^^^
                  Available: journal_id, amount""");
    }

    @Test
    void caretStaysInPlaceAfterTextOfSeveralLines() {
        assertThat(fault("memo = 'a\r\nb\nc' AND oops").excerpt().get(1)).isEqualTo(" ".repeat(30) + "^^^^");
    }

    @Test
    void faultInASelectorPointsAtItsOwnLine() {
        Fault fault = fault("n = 2 OR {{TYPO}}");
        assertThat(fault.location().line()).isEqualTo(3);
        assertThat(fault.operation()).isEqualTo(3);
        assertThat(fault.excerpt()).containsExactly("TYPO: n = 1 AND amout > 10", "                ^^^^^");
        assertThat(fault("n = 2 OR {{RISKY}}").location().line()).isEqualTo(4);
    }

    @Test
    void faultAroundASelectorPointsAtItsUse() {
        assertThat(fault("{{BIG}} + 1").excerpt()).containsExactly("selector: {{BIG}} + 1", "          ^^^^^^^^^^^");
    }

    @Test
    void conditionMustBeBoolean() {
        assertThatThrownBy(() -> DIALECT.condition(site("amount"), ledger.scope()))
                .hasMessageContaining("needs a condition");
        assertThat(RowEvaluator.isTrue(DIALECT.condition(site("NULL"), ledger.scope()), column -> null))
                .isFalse();
    }

    @Test
    void bareNullHasNoType() {
        assertThat(DIALECT.value(site("(null)"), ledger.scope())).isEmpty();
    }

    @Test
    void runWithNoPeriodSaysSo() {
        assertThatThrownBy(() -> new Ledger().translate("run.period")).hasMessageContaining("this run has no period");
    }

    @Test
    void everyKeywordCanNameAColumn() {
        List<String> keywords = SqlParser.create("", SqlText.PARSER).getMetadata().getTokens().stream()
                .filter(token -> token.matches("[A-Z_]+")
                        && !Set.of("NULL", "TRUE", "FALSE", "NOT").contains(token))
                .toList();
        assertThat(keywords).contains("PERIOD", "VALUE", "DATE", "USER", "SYSTEM", "END");
        for (String keyword : keywords) {
            Ledger row =
                    new Ledger().with(keyword, ColumnType.INTEGER, 2L).with("fx." + keyword, ColumnType.INTEGER, 5L);
            String expression =
                    "# * CASE WHEN # BETWEEN 1 AND # THEN ABS(#) + fx.# ELSE # END - CAST(# AS integer) + #::integer"
                            .replace("#", keyword.toLowerCase(Locale.ROOT));
            assertThat(row.evaluate(expression)).as(keyword).isEqualTo(14L);
        }
    }

    @Test
    void keywordKeepsItsMeaningBesideAColumnOfItsName() {
        ledger.with("month", ColumnType.INTEGER, 2L).with("interval", ColumnType.INTEGER, 1L);
        assertThat(ledger.evaluate("EXTRACT(month FROM CAST(date + INTERVAL '1' month AS date)) = month "
                        + "AND MONTH(date '2026-01-01') = interval AND TIMESTAMPADD(month, month, date) > date"))
                .isEqualTo(true);
    }

    @Test
    void wholeQueriesGetTheSamePasses() throws SqlParseException {
        SqlText text = SqlText.of(
                site(
                        "SELECT date, user AS time, COUNT(*) FROM t WHERE n * a::int > 1 GROUP BY date ORDER BY user DESC"),
                Set.of("date", "user", "time")::contains);
        assertThat(SqlParser.create(text.sql(), SqlText.PARSER).parseQuery().toString())
                .isEqualToIgnoringWhitespace(
                        "SELECT `date`, `user` AS `time`, COUNT(*) FROM `t` WHERE `n` * (`a` :: INTEGER) > 1 "
                                + "GROUP BY `date` ORDER BY `user` DESC");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SUM(amount) - SUM(n) * 2             | SUM(amount) - SUM(n) * 2
            AVG(n)                               | SUM(n) / COUNT(n)
            AVG(DISTINCT n)                      | SUM(DISTINCT n) / COUNT(DISTINCT n)
            COUNT(*) + COUNT(1) + COUNT(absent)  | COUNT(*) + COUNT(*) + COUNT(absent)
            MIN_AGG(date) < MAX_AGG(date)        | MIN(date) < MAX(date)
            BOOL_AND(n > 1) OR BOOL_OR({{BIG}})  | MIN(n > 1) OR MAX(amount > 10)
            COUNT(*) FILTER (WHERE date IS NULL) | COUNT(CASE WHEN date IS NULL THEN TRUE END)
            CONCAT_WS('', 'Total')               | 'Total'
            UPPER(memo)                          | UPPER(memo)
            """)
    void writesAggregatesInTermsOfTheBasicFour(String expression, String plan) {
        assertThat(aggregate(expression)).isEqualTo(plan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUM(amount) + n               | uses "n", which is neither grouped nor aggregated
            date                          | uses "date", which is neither grouped nor aggregated
            SUM(MAX(n))                   | not inside each other
            SUM(memo)                     | gives string to SUM
            SUM(amout)                    | did you mean "amount"?
            SUM(*)                        | only COUNT takes it
            MAX(n, 1)                     | calls MAX with 2 arguments
            ABS(n) FILTER (WHERE n > 1)   | not an aggregate
            """)
    void refusesFaultyAggregations(String expression, String message) {
        assertThatThrownBy(() -> aggregate(expression))
                .isInstanceOf(DaybookException.class)
                .hasMessageContaining(message);
    }

    /** Groups by memo, and prints each aggregate in the place of its result. */
    private String aggregate(String expression) {
        List<String> columns = new ArrayList<>(List.of("memo"));
        AggregateSink sink = (function, distinct, argument, site) -> {
            columns.add(function + "(" + (distinct ? "DISTINCT " : "")
                    + (argument == null ? "*" : ledger.print(argument)) + ")");
            return Ledger.EXPRESSIONS.ref(
                    columns.size() - 1, function.resultType(argument == null ? null : Expressions.typeOf(argument)));
        };
        Scope keys = new Ledger().with("memo", ColumnType.STRING, "").scope();
        return RexPrinter.print(
                        DIALECT.aggregate(site(expression), keys, ledger.scope(), sink)
                                .orElseThrow(),
                        columns)
                .replace("\"", "");
    }

    private Fault fault(String expression) {
        return catchThrowableOfType(DaybookException.class, () -> ledger.evaluate(expression))
                .faults()
                .get(0);
    }
}
