package dev.daybook.planner.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.Test;

class ExpressionsTest {
    private static final ColumnType MONEY = ColumnType.decimal(5, 2);

    private final Expressions expressions = new Expressions(CalciteTypes.newFactory());

    @Test
    void assignmentRoundsToTheColumnWhereConversionRefuses() {
        RexNode value = expressions.ref(0, ColumnType.decimal(9, 3));
        assertThat(evaluate(expressions.assign(value, MONEY, site(1)), new BigDecimal("-1.005")))
                .isEqualTo(new BigDecimal("-1.01"));
        assertThatThrownBy(() -> evaluate(expressions.assign(value, MONEY, site(1)), new BigDecimal("999.995")))
                .hasMessageStartingWith("error[OVERFLOW]");
        assertThatThrownBy(() -> evaluate(expressions.convert(value, MONEY, site(1)), new BigDecimal("1.005")))
                .hasMessageStartingWith("error[BAD_DATA]");
    }

    @Test
    void assignmentThatWouldLoseDigitsSaysWhatToWrite() {
        assertThatThrownBy(() -> expressions.assign(expressions.ref(0, ColumnType.DOUBLE), MONEY, site(1)))
                .hasMessageContainingAll("TYPE_MISMATCH", "CAST(... AS decimal(5,2))");
        assertThatThrownBy(() -> expressions.assign(expressions.ref(0, MONEY), ColumnType.INTEGER, site(1)))
                .hasMessageContaining("ROUND");
        assertThatThrownBy(() -> expressions.assign(integer(12), ColumnType.STRING, site(1)))
                .hasMessageContaining("in quotes");
    }

    @Test
    void sumPastThirtyEightDigitsOverflows() {
        ColumnType sum = AggregateFunction.SUM.resultType(ColumnType.decimal(38, 0));
        BigDecimal large = new BigDecimal("9e37").setScale(0);
        assertThat(catchThrowableOfType(ValueException.class, () -> Arithmetic.add(large, large, sum))
                        .code())
                .isEqualTo(ErrorCode.OVERFLOW);
    }

    @Test
    void earliestOperationIsBlamedWhateverTheOrderOfTerms() {
        assertThatThrownBy(() -> evaluate(expressions.and(List.of(failing(5), failing(2))), 0L))
                .hasMessageContaining("operation 2 divides");
    }

    @Test
    void nullGuardsATermOnlyWhereTheQuestionIsTruth() {
        RexNode guarded = expressions.and(List.of(failing(1), expressions.literal(null, ColumnType.BOOLEAN)));
        assertThat(RowEvaluator.isTrue(guarded, column -> 0L)).isFalse();
        assertThatThrownBy(() -> evaluate(guarded, 0L)).hasMessageStartingWith("error[DIVISION_BY_ZERO]");
    }

    @Test
    void rowIdsDifferByOperationAndPosition() {
        Set<UUID> ids =
                new HashSet<>(List.of(RowIds.of(7, 0, 1), RowIds.of(7, 1, 0), RowIds.of(7, 1, 1), RowIds.of(8, 1, 1)));
        assertThat(ids).hasSize(4).allMatch(id -> id.version() == 8 && id.variant() == 2);
    }

    /** Divides by the row's first column. */
    private RexNode failing(int operation) {
        RexNode quotient = expressions.apply(
                Builtin.DIVIDE, site(operation), List.of(integer(operation), expressions.ref(0, ColumnType.INTEGER)));
        return expressions.compare(SqlKind.GREATER_THAN, quotient, integer(1));
    }

    private RexNode integer(long value) {
        return expressions.literal(value, ColumnType.INTEGER);
    }

    private static Object evaluate(RexNode node, Object value) {
        return RowEvaluator.evaluate(node, column -> value);
    }

    private static Site site(int operation) {
        return new Site(
                operation, "operation " + operation, new Text("expression", "x", new Location("close.yaml", 1)));
    }
}
