package dev.daybook.engine.expression;

import static dev.daybook.engine.expression.Fixtures.EXPRESSIONS;
import static dev.daybook.engine.expression.Fixtures.MONEY;
import static dev.daybook.engine.expression.Fixtures.apply;
import static dev.daybook.engine.expression.Fixtures.batch;
import static dev.daybook.engine.expression.Fixtures.boxed;
import static dev.daybook.engine.expression.Fixtures.flat;
import static dev.daybook.engine.expression.Fixtures.integer;
import static dev.daybook.engine.expression.Fixtures.rowsOf;
import static dev.daybook.engine.expression.Fixtures.site;
import static dev.daybook.engine.expression.Fixtures.text;
import static dev.daybook.planner.type.ColumnType.BOOLEAN;
import static dev.daybook.planner.type.ColumnType.INTEGER;
import static dev.daybook.planner.type.ColumnType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

class ProjectionTest {
    private static final RexNode NAME = EXPRESSIONS.ref(0, STRING);
    private static final RexNode NUMBER = EXPRESSIONS.ref(0, INTEGER);

    private final Counting counting = new Counting();

    /** Returns its argument, and counts how often it is asked. */
    private static final class Counting implements ScalarFunction {
        int calls;

        @Override
        public String name() {
            return "COUNTING";
        }

        @Override
        public Object apply(List<Object> arguments, List<ColumnType> types, ColumnType result) {
            calls++;
            return arguments.get(0);
        }

        RexNode of(RexNode operand) {
            return EXPRESSIONS.call(this, Expressions.typeOf(operand), null, List.of(operand));
        }
    }

    @Test
    void passesAColumnThroughUntouched() {
        Vector names = flat(STRING, "a", null);
        RexNode active = EXPRESSIONS.not(EXPRESSIONS.ref(1, BOOLEAN));
        Projection projection = new Projection(List.of(NAME, EXPRESSIONS.caseWhen(active, NAME, text("gone"))));

        Batch result = projection.apply(batch(names, ConstantVector.of(BOOLEAN, false, 2)));

        assertThat(result.columns()).allSatisfy(column -> assertThat(column).isSameAs(names));
    }

    @Test
    void computesACommonPartOnce() {
        Projection projection = new Projection(
                List.of(apply(Builtin.ABS, counting.of(NUMBER)), apply(Builtin.NEGATE, counting.of(NUMBER))));

        Batch result = projection.apply(batch(flat(INTEGER, 1L, -2L, 3L)));

        assertThat(boxed(result.column(1), INTEGER)).containsExactly(-1L, 2L, -3L);
        assertThat(counting.calls).isEqualTo(3);
    }

    @Test
    void worksOnceForEachEntryAcrossBatches() {
        FlatVector names = flat(STRING, "a", "b");
        Projection projection = new Projection(List.of(apply(Builtin.UPPER, counting.of(NAME))));

        Vector first = projection.apply(batch(rowsOf(names, 0, 0, 0))).column(0);
        Vector second = projection.apply(batch(rowsOf(names, 1, 0, 1))).column(0);

        assertThat(boxed(second, STRING)).containsExactly("B", "A", "B");
        assertThat(entriesOf(second)).isSameAs(entriesOf(first));
        assertThat(counting.calls).isEqualTo(2);
    }

    @Test
    void keepsOneDictionaryForAFunctionOfTwo() {
        FlatVector systems = flat(STRING, "AP", "GL");
        FlatVector currencies = flat(STRING, "EUR", "USD", null);
        Projection projection =
                new Projection(List.of(apply(Builtin.CONCAT, NAME, text("/"), EXPRESSIONS.ref(1, STRING))));

        Vector first = projection
                .apply(batch(rowsOf(systems, 0), rowsOf(currencies, 0)))
                .column(0);
        Vector second = projection
                .apply(batch(rowsOf(systems, 1, 0, 1), rowsOf(currencies, 0, 1, 2)))
                .column(0);

        assertThat(boxed(second, STRING)).containsExactly("GL/EUR", "AP/USD", null);
        assertThat(entriesOf(second)).isSameAs(entriesOf(first));
    }

    @Test
    void keepsOneDictionaryForACaseWhicheverBranchesAreTaken() {
        FlatVector names = flat(STRING, "a", "b");
        Projection projection =
                new Projection(List.of(EXPRESSIONS.caseWhen(EXPRESSIONS.ref(1, BOOLEAN), text("new"), NAME)));

        List<Vector> results = Stream.of(
                        flat(BOOLEAN, true, false), flat(BOOLEAN, false, false), flat(BOOLEAN, false, true))
                .map(selected ->
                        projection.apply(batch(rowsOf(names, 0, 1), selected)).column(0))
                .toList();

        assertThat(results)
                .map(result -> boxed(result, STRING))
                .containsExactly(List.of("new", "b"), List.of("a", "b"), List.of("a", "new"));
        assertThat(results).allSatisfy(result -> assertThat(entriesOf(result)).isSameAs(entriesOf(results.get(0))));
    }

    @Test
    void forgetsTheEntriesOfDictionariesLongPast() {
        Projection projection =
                new Projection(List.of(EXPRESSIONS.caseWhen(EXPRESSIONS.ref(1, BOOLEAN), text("new"), NAME)));

        for (int i = 0; i < 3000; i++) {
            Batch batch = batch(rowsOf(flat(STRING, "name " + i), 0, 0), flat(BOOLEAN, true, false));
            Vector result = projection.apply(batch).column(0);

            assertThat(boxed(result, STRING)).containsExactly("new", "name " + i);
            assertThat(entriesOf(result).size()).isLessThan(1500);
        }
    }

    @Test
    void looksOnlyAtTheUsedEntriesOfAHugeDictionary() {
        FlatVector column = new LongVector(LongStream.range(0, 1_000_000).toArray(), null);
        RexNode fallback = EXPRESSIONS.coalesce(List.of(counting.of(NUMBER), integer(0)));

        Batch result = new Projection(List.of(fallback)).apply(batch(rowsOf(column, 999_999, 7)));

        assertThat(boxed(result.column(0), INTEGER)).containsExactly(999_999L, 7L);
        assertThat(counting.calls).isEqualTo(2);
    }

    @Test
    void failsForABadEntryOnlyWhenARowUsesIt() {
        FlatVector texts = flat(STRING, "12", "twelve");
        Projection projection = new Projection(List.of(EXPRESSIONS.cast(NAME, INTEGER, site(1))));

        assertThat(boxed(projection.apply(batch(rowsOf(texts, 0, 0))).column(0), INTEGER))
                .containsExactly(12L, 12L);
        assertThatThrownBy(() -> projection.apply(batch(rowsOf(texts, 0, 1))))
                .isInstanceOf(DaybookException.class)
                .hasMessageContaining("cannot read 'twelve' as integer");
    }

    @Test
    void reportsTheLowestOperationAmongFailingExpressions() {
        Projection projection = new Projection(List.of(
                EXPRESSIONS.apply(Builtin.DIVIDE, site(5), List.of(integer(1), NUMBER)),
                EXPRESSIONS.apply(Builtin.ADD, site(2), List.of(integer(1), NUMBER))));

        assertThatThrownBy(() -> projection.apply(batch(flat(INTEGER, 0L, Long.MAX_VALUE))))
                .hasMessageContaining("operation 2 cannot fit 9223372036854775808");
    }

    @Test
    void redoesAnOverflowingBatchWide() {
        RexNode amount = EXPRESSIONS.ref(0, MONEY);
        RexNode square = apply(Builtin.MULTIPLY, amount, amount);

        Batch result = new Projection(List.of(square))
                .apply(batch(flat(MONEY, new BigDecimal("1.50"), new BigDecimal("-9999999999.99"))));

        assertThat(boxed(result.column(0), Expressions.typeOf(square)))
                .containsExactly(new BigDecimal("2.2500"), new BigDecimal("99999999999800000000.0001"));
    }

    @Test
    void roundsAQuotientToItsOwnScaleBeforeTheCastRoundsIt() {
        RexNode quotient = apply(Builtin.DIVIDE, NUMBER, integer(2_000_000_000_000_000_001L));
        Projection projection = new Projection(List.of(EXPRESSIONS.cast(quotient, INTEGER, site(1))));

        Batch result = projection.apply(batch(flat(INTEGER, 1_000_000_000_000_000_000L, 999_999_999_999_999_999L)));

        assertThat(boxed(result.column(0), INTEGER)).containsExactly(1L, 0L);
    }

    @Test
    void evaluatesCallsOnLiteralsThatWereNeverFolded() {
        ColumnType wider = ColumnType.decimal(30, 0);
        RexCall widening = (RexCall) EXPRESSIONS.cast(NUMBER, wider, site(1));
        RexNode unfolded = widening.clone(widening.getType(), List.of(integer(7)));

        Batch result = new Projection(List.of(counting.of(unfolded))).apply(new Batch(1, List.of()));

        assertThat(boxed(result.column(0), wider)).containsExactly(new BigDecimal("7"));
    }

    private static FlatVector entriesOf(Vector vector) {
        return ((DictionaryVector) vector).entries();
    }
}
