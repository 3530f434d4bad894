package dev.daybook.planner.dialect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random expressions from the part of the dialect that DuckDB shares. Division is not in it: DuckDB's gives doubles. */
class DuckDbAgreementTest {
    /** By the type of the result. An operand is an Integer, Number, Text, Date or Boolean. */
    private static final Map<String, List<String>> FORMS = Map.of(
            "I",
                    forms(
                            "(#I + #I); (#I - #I); (#I % 7); ABS(#I); LENGTH(#T); STRPOS(#T, #T); CAST(#N AS bigint); (#D - #D); "
                                    + "YEAR(#D); QUARTER(#D); EXTRACT(week FROM #D); EXTRACT(doy FROM #D); EXTRACT(isodow FROM #D); NULLIF(#I, #I)"),
            "N",
                    forms(
                            "(#N + #N); (#N - i); (#N * 1.5); (- #N); ROUND(#N, 1); FLOOR(#N); CEIL(#N); CAST(#N AS decimal(20,1)); "
                                    + "COALESCE(#N, #N); GREATEST(#N, #N); CASE WHEN #B THEN #N ELSE #N END"),
            "T",
                    forms(
                            "(#T || #T); CONCAT(#T, #I); CONCAT_WS('-', #T, #T); UPPER(#T); TRIM(#T); LEFT(#T, i); RIGHT(#T, i); "
                                    + "SUBSTRING(#T, 2, 3); REPLACE(#T, 'a', #T); LPAD(#T, 5, 'xy'); SPLIT_PART(#T, ' ', 2); TRANSLATE(#T, 'aé', 'x'); "
                                    + "REVERSE(#T); REGEXP_REPLACE(#T, 'a+', '_', 'g'); CAST(#D AS varchar); MD5(#T); IF(#B, #T, #T)"),
            "D",
                    forms("(#D + 45); LAST_DAY(#D); LEAST(#D, #D); CAST(#D + INTERVAL '13' MONTH AS date); "
                            + "CAST(DATE_TRUNC('week', #D) AS date); CAST(DATE_TRUNC('quarter', #D) AS date)"),
            "B",
                    forms(
                            "(#B AND #B); (#B OR #B); (NOT #B); (#N < #N); (#I = #N); (#T >= #T); (#D > #D); (#I IN (1, 2, #I)); "
                                    + "(#N BETWEEN #N AND #N); (#T IS DISTINCT FROM #T); (#T LIKE '%a_%'); (#T ILIKE 'A%'); CONTAINS(#T, #T); "
                                    + "(#B IS NOT FALSE); (#N IS NULL)"));

    private static final Map<String, List<String>> LEAVES = Map.of(
            "I",
            forms("i; i; 2"),
            "N",
            forms("a; b; 0.05"),
            "T",
            forms("s; t; 'a'"),
            "D",
            forms("d; DATE '2024-02-29'"),
            "B",
            forms("f; TRUE"));
    private static final List<String> TEXTS = List.of("", "a", " Ab a ", "aaé😀z", "Éa b c");
    private static final Pattern OPERAND = Pattern.compile("#(\\w)");

    private final Random random = new Random(2026);

    @Test
    void evaluatingFoldingAndDuckDbAgree() throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            for (int round = 0; round < 60; round++) {
                Ledger row = randomRow();
                List<String> expressions = IntStream.range(0, 25)
                        .mapToObj(i -> generate("INTDB".substring(i % 5, i % 5 + 1), 3))
                        .toList();
                try (ResultSet expected = statement.executeQuery(query(expressions, row))) {
                    expected.next();
                    for (int i = 0; i < expressions.size(); i++) {
                        String expression = expressions.get(i);
                        assertThat(Arrays.asList(
                                        text(row.evaluate(expression)), text(Literals.constant(row.fold(expression)))))
                                .as(query(List.of(expression), row))
                                .containsOnly(text(expected.getObject(i + 1)));
                    }
                }
            }
        }
    }

    private static List<String> forms(String separated) {
        return Splitter.on("; ").splitToList(separated);
    }

    private String generate(String type, int depth) {
        String form = pick((depth == 0 || random.nextInt(8) == 0 ? LEAVES : FORMS).get(type));
        return OPERAND.matcher(form).replaceAll(operand -> generate(operand.group(1), depth - 1));
    }

    private Ledger randomRow() {
        return new Ledger()
                .with("i", ColumnType.INTEGER, orNull(random.nextLong(-4, 5)))
                .with("a", ColumnType.decimal(20, 2), orNull(BigDecimal.valueOf(random.nextLong(-200, 200) * 5, 2)))
                .with("b", ColumnType.decimal(20, 4), orNull(BigDecimal.valueOf(random.nextInt(), 4)))
                .with("s", ColumnType.STRING, orNull(pick(TEXTS)))
                .with("t", ColumnType.STRING, orNull(pick(TEXTS)))
                .with("d", ColumnType.DATE, orNull(LocalDate.of(2023, 12, 31).plusDays(random.nextInt(800))))
                .with("f", ColumnType.BOOLEAN, orNull(random.nextBoolean()));
    }

    private static String query(List<String> expressions, Ledger row) {
        return "SELECT " + String.join(", ", expressions)
                + row.scope().entries().stream()
                        .map(column -> "CAST(%s AS %s) AS %s"
                                .formatted(
                                        Values.quote(row.evaluate(column.value())),
                                        Expressions.typeOf(column.value()),
                                        column.name()))
                        .collect(joining(", ", " FROM (SELECT ", ")"));
    }

    private static String text(Object value) {
        return value instanceof BigDecimal decimal
                ? decimal.stripTrailingZeros().toPlainString()
                : Objects.toString(value, "NULL");
    }

    private Object orNull(Object value) {
        return random.nextInt(7) == 0 ? null : value;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
