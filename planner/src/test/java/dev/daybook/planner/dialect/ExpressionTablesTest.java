package dev.daybook.planner.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTablesTest {
    private final Ledger ledger = Ledger.standard();

    static Stream<Arguments> values() throws IOException {
        return table("values.txt");
    }

    static Stream<Arguments> faults() throws IOException {
        return table("faults.txt");
    }

    private static Stream<Arguments> table(String name) throws IOException {
        return Resources.readLines(Resources.getResource(ExpressionTablesTest.class, name), UTF_8).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> Arguments.of(Splitter.on(" => ").splitToList(line).toArray()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("values")
    void hasTheValueAndTypeInTheTable(String expression, String value, String type) {
        RexNode node = ledger.translate(expression);
        assertThat(Values.quote(ledger.evaluate(node)) + " " + Expressions.typeOf(node))
                .as(expression)
                .isEqualTo(value + " " + type);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("values")
    void foldsToTheValueThatItEvaluatesTo(String expression) {
        RexNode folded = ledger.fold(expression);
        assertThat(folded).as(expression).isInstanceOf(RexLiteral.class);
        assertThat(Literals.constant(folded))
                .as(expression)
                .usingComparator(Comparator.nullsFirst(Values::compare))
                .isEqualTo(ledger.evaluate(expression));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void failsWithTheCodeAndMessageInTheTable(String expression, ErrorCode code, String message) {
        boolean needsRow = !code.isValidation() || code == ErrorCode.LIMIT_EXCEEDED;
        RexNode node = needsRow ? ledger.translate(expression) : null;
        assertThatThrownBy(() -> ledger.evaluate(needsRow ? node : ledger.translate(expression)), "%s", expression)
                .isInstanceOf(DaybookException.class)
                .hasMessageStartingWith("error[" + code + "]")
                .hasMessageContaining(message);
        assertThat(node == null || Failures.canFail(node)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(n + 1) * -amount - (n - 2) / 3",
                "NOT (n = 1 OR absent IS NULL) AND memo IN ('a', 'b')",
                "CASE WHEN memo LIKE 'a!%' ESCAPE '!' THEN \"net amount\" ELSE COALESCE(absent, 1) END",
                "TRY_CAST(memo || 'x' AS decimal(5,2)) IS NOT NULL",
                "SQRT(ratio) > ABS(ratio)"
            })
    void printsAsItWasWritten(String expression) {
        assertThat(ledger.print(ledger.translate(expression))).isEqualTo(expression);
    }

    @Test
    void callsThatCannotFailAreFreeToMove() {
        assertThat(Failures.canFail(ledger.translate("amount * rate + 1 > 0 AND UPPER(memo) = MD5(memo)")))
                .isFalse();
    }

    @Test
    void everyFunctionOfCalciteWorksOrIsRefusedWithAReason() {
        // These belong to the syntax of queries, or are forms that the parser takes apart.
        Pattern notScalar = Pattern.compile(
                "\\$.*|(HOP|TUMBLE|SESSION)(_START|_END)?|CLASSIFIER|MATCH_NUMBER|FIRST|LAST|PREV|NEXT|CAST");
        Calls calls = new Calls(Ledger.EXPRESSIONS, Ledger.NOW);
        List<String> unknown =
                SqlLibraryOperatorTableFactory.INSTANCE
                        .getOperatorTable(SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL)
                        .getOperatorList()
                        .stream()
                        .filter(operator -> operator instanceof SqlFunction && !operator.isAggregator())
                        .map(SqlOperator::getName)
                        .filter(name -> !notScalar.matcher(name).matches())
                        .filter(name -> String.valueOf(catchThrowableOfType(
                                        TypingException.class, () -> calls.call(name, List.of(), Ledger.site(""))))
                                .contains("not a known function"))
                        .toList();
        assertThat(unknown).isEmpty();
    }
}
