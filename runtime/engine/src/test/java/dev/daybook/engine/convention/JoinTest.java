package dev.daybook.engine.convention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinTest {
    private final Queries queries = new Queries();
    private final Algebra algebra = queries.algebra;
    private final Expressions expressions = queries.expressions;

    @ParameterizedTest
    @EnumSource(value = Joining.Kind.class, names = "SINGLE", mode = EnumSource.Mode.EXCLUDE)
    void everyKindAgreesWithNestedLoops(Joining.Kind kind) {
        for (int seed = 0; seed < 80; seed++) {
            Random random = new Random(seed);
            List<ColumnType> types = random.ints(3, 0, Queries.KEY_TYPES.size())
                    .mapToObj(Queries.KEY_TYPES::get)
                    .toList();
            int distinct = List.of(2, 7, 40).get(random.nextInt(3));
            MemoryTable left = Queries.randomTable(
                    random, types, List.of(0, 9, 150).get(random.nextInt(3)), distinct, 25 + seed % 2);
            MemoryTable right =
                    Queries.randomTable(random, types, List.of(0, 1, 6, 70).get(random.nextInt(4)), distinct, 11);
            RexNode condition = expressions.and(IntStream.range(0, random.nextInt(3))
                    .mapToObj(column -> term(random, types, column))
                    .toList());
            RexNode test = kind == Joining.Kind.MARK && seed % 5 > 0 ? term(random, types, 2) : expressions.bool(true);
            Joining.Match match = new Joining.Match(kind, condition, test, Queries.SITE);

            Queries.assertSameRows(
                    queries.rows(algebra.join(queries.scan(left), queries.scan(right), match)),
                    nestedLoops(left.rows(), right.rows(), match),
                    "seed " + seed + ": " + match);
        }
    }

    @Test
    void aLeftJoinKeepsTheOrderOfItsLeftRows() {
        RelNode twice = algebra.union(
                List.of(queries.scan(Queries.numbers(5000, 5000)), queries.scan(Queries.numbers(3000, 5000))));
        List<List<Object>> rows =
                queries.rows(onFirstColumns(queries.scan(Queries.numbers(150_000, 70_000)), twice, Joining.Kind.LEFT));
        assertThat(rows.stream().map(row -> (Long) row.get(0)).toList())
                .hasSize(153_000)
                .isSorted();
    }

    @Test
    void aScalarSubqueryGivesNullForNoRowAndFailsForTwo() {
        assertThat(queries.rows(singleRowOf(0))).containsExactly(Arrays.asList(null, null));
        assertThat(queries.rows(singleRowOf(1))).containsExactly(List.of(0L, 0L));
        assertThatThrownBy(() -> queries.rows(singleRowOf(2))).hasMessageContainingAll("BAD_DATA", "several rows");
    }

    private RelNode singleRowOf(int rows) {
        return algebra.join(
                algebra.literals(List.of(), List.of(List.of())),
                queries.scan(Queries.numbers(rows, 1)),
                Joining.Kind.SINGLE,
                algebra.expressions().bool(true),
                Queries.SITE);
    }

    @Test
    void theKeysOfTheRightSideSpareSplitsAndColumnsOfTheLeft() {
        MemoryTable facts = Queries.numbers(50_000, 10_000);
        assertThat(queries.rows(
                        onFirstColumns(queries.scan(facts), queries.scan(Queries.numbers(10, 10)), Joining.Kind.INNER)))
                .hasSize(10);
        assertThat(facts.splitsOpened()).isEqualTo(1);
        assertThat(facts.valuesRead()).isEqualTo(10_000 + 10);
    }

    @Test
    @Timeout(60)
    void aSemiJoinStopsAtEachRowsFirstMatch() {
        RelNode rows = queries.scan(Queries.numbers(150_000, 50_000));
        RexNode other = expressions.compare(SqlKind.NOT_EQUALS, queries.integer(0), queries.integer(2));
        assertThat(queries.rows(algebra.join(rows, rows, Joining.Kind.ANTI, other, Queries.SITE)))
                .isEmpty();
        assertThat(queries.rows(algebra.join(rows, rows, Joining.Kind.RIGHT_ANTI, other, Queries.SITE)))
                .isEmpty();
    }

    @Test
    void keysAreNotPushedBelowALimit() {
        RelNode limited = algebra.limit(queries.scan(Queries.numbers(100, 100)), 5, 10);
        assertThat(queries.rows(onFirstColumns(limited, queries.scan(Queries.numbers(7, 7)), Joining.Kind.SEMI)))
                .containsExactly(List.of(5L, 5L), List.of(6L, 6L));
    }

    @Test
    void bothSidesMayReadOneSharedTree() {
        MemoryTable table = Queries.numbers(1000, 300);
        RelNode rows = queries.scan(table);
        Tree.Span span = new Tree.Span(0, 0);
        RelNode join = onFirstColumns(
                algebra.sharedRef(1, rows.getRowType()), algebra.sharedRef(2, rows.getRowType()), Joining.Kind.INNER);
        RelNode few = algebra.limit(algebra.sharedRef(1, rows.getRowType()), 0, 400);
        assertThat(queries.rows(
                        join, new Tree(rows, span, new Tree.Shared(1)), new Tree(few, span, new Tree.Shared(2))))
                .hasSize(400);
        assertThat(table.valuesRead()).isEqualTo(2000);
    }

    private RelNode onFirstColumns(RelNode left, RelNode right, Joining.Kind kind) {
        return algebra.join(left, right, kind, queries.equal(queries.integer(0), queries.integer(2)), Queries.SITE);
    }

    private RexNode term(Random random, List<ColumnType> types, int column) {
        RexNode left = expressions.ref(column, types.get(column));
        RexNode right = expressions.ref(types.size() + column, types.get(column));
        return switch (random.nextInt(6)) {
            case 0 -> expressions.isNotDistinct(left, right);
            case 1 -> expressions.compare(SqlKind.LESS_THAN, left, right);
            case 2 -> expressions.compare(SqlKind.NOT_EQUALS, left, right);
            case 3 -> queries.equal(right, left);
            default -> queries.equal(left, right);
        };
    }

    private static List<List<Object>> nestedLoops(
            List<List<Object>> lefts, List<List<Object>> rights, Joining.Match match) {
        Joining.Kind kind = match.kind();
        List<Object> nulls = Collections.nCopies(3, null);
        List<List<Object>> result = new ArrayList<>();
        BitSet matched = new BitSet();
        for (List<Object> left : lefts) {
            List<Object> tests = new ArrayList<>();
            for (int right = 0; right < rights.size(); right++) {
                List<Object> pair = beside(left, rights.get(right));
                if (RowEvaluator.isTrue(match.condition(), pair::get)) {
                    matched.set(right);
                    tests.add(RowEvaluator.evaluate(match.test(), pair::get));
                    if (kind.yieldsLeftColumns() && kind.yieldsRightColumns()) {
                        result.add(pair);
                    }
                }
            }
            if (kind == Joining.Kind.MARK) {
                result.add(beside(
                        left,
                        Collections.singletonList(
                                tests.contains(true) ? Boolean.TRUE : tests.contains(null) ? null : Boolean.FALSE)));
            } else if (tests.isEmpty() ? kind.keepsUnmatchedLeft() : kind == Joining.Kind.SEMI) {
                result.add(kind.yieldsRightColumns() ? beside(left, nulls) : left);
            }
        }
        for (int right = 0; right < rights.size(); right++) {
            if (matched.get(right) ? kind == Joining.Kind.RIGHT_SEMI : kind.keepsUnmatchedRight()) {
                result.add(kind.yieldsLeftColumns() ? beside(nulls, rights.get(right)) : rights.get(right));
            }
        }
        return result;
    }

    private static List<Object> beside(List<Object> left, List<Object> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
