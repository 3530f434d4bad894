package dev.daybook.planner.dialect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionLimitsTest {
    private final Ledger ledger = Ledger.standard();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (                          | )
            ABS(                       | )
            -(                         | )
            CASE WHEN TRUE THEN        | END
            COALESCE(absent,           | )
            NULLIF(                    | , 0)
            0 +                        | ''
            -                          | ''
            ''                         | ::integer
            """)
    void nestsFiveHundredDeepAndNoDeeper(String before, String after) {
        IntFunction<String> nested = depth -> (before + " ").repeat(depth) + "n" + (" " + after).repeat(depth);
        assertThat(ledger.evaluate(nested.apply(500))).isEqualTo(3L);
        assertExceedsLimit(Ledger.DIALECT, nested.apply(501));
        assertExceedsLimit(Ledger.DIALECT, nested.apply(50_000));
    }

    @Test
    void longListIsOneCall() {
        RexNode node = ledger.translate(
                IntStream.range(0, 30_000).mapToObj(String::valueOf).collect(joining(", ", "n IN (", ")")));
        assertThat(((RexCall) node).getOperands()).hasSize(30_001);
        assertThat(ledger.evaluate(node)).isEqualTo(true);
    }

    @Test
    void longChainIsFlatAndKeepsItsPrecedence() {
        RexNode node = ledger.translate(IntStream.range(0, 5_000)
                .mapToObj(i -> "memo LIKE 'h%' AND total BETWEEN 0 AND " + i + " AND NOT n = " + i)
                .collect(joining(" OR ")));
        assertThat(((RexCall) node).getOperands())
                .hasSize(5_000)
                .allMatch(term -> ((RexCall) term).getOperands().size() == 4);
        assertThat(ledger.evaluate(node)).isEqualTo(false);
    }

    @Test
    void chainsInDifferentBranchesStayApart() {
        String chain = IntStream.range(4, 44).mapToObj(i -> "n <> " + i).collect(joining(" AND "));
        assertThat(ledger.evaluate("CASE WHEN " + chain + " AND n = 0 THEN " + chain + " ELSE IF(" + chain + ", NOT "
                        + chain + ", NULL) END"))
                .isEqualTo(false);
    }

    @Test
    void selectorsThatDoubleAtEachLevelAreStopped() {
        List<String> selectors = new ArrayList<>(List.of("S0", "n = 1"));
        for (int i = 1; i <= 60; i++) {
            selectors.addAll(List.of("S" + i, "{{S" + (i - 1) + "}} = {{S" + (i - 1) + "}}"));
        }
        assertExceedsLimit(Ledger.dialect(selectors.toArray(String[]::new)), "{{S60}}");
    }

    @Test
    void casesThatDoubleAtEachLevelAreStopped() {
        assertExceedsLimit(Ledger.DIALECT, "CASE ".repeat(60) + "n" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(60));
    }

    private void assertExceedsLimit(Dialect dialect, String expression) {
        assertThatThrownBy(() -> dialect.value(Ledger.site(expression), ledger.scope()))
                .hasMessageStartingWith("error[LIMIT_EXCEEDED]");
    }
}
