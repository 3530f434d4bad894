package dev.daybook.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinRulesTest extends Plans {
    private static final String SCANS = """
            DatasetScan dataset: ledger; columns: [a, b, c]
            DatasetScan dataset: rates; columns: [k, rate, note]
            """;

    private RelNode join(Joining.Kind kind, String on) {
        return algebra.join(ledger(), rates(), kind, onPair(on), SITE);
    }

    /** A mark join, filtered by its mark under the name m. */
    private RelNode marked(String test, boolean wanted) {
        RelNode join = algebra.join(
                ledger(), rates(), new Joining.Match(Joining.Kind.MARK, onPair("b = rate"), onPair(test), SITE));
        RexNode mark = Algebra.field(join, 3);
        return algebra.filter(join, wanted ? mark : algebra.expressions().not(mark));
    }

    private RelNode countByA() {
        return algebra.aggregate(ledger(), ImmutableBitSet.of(0), List.of(count()));
    }

    private AggregateCall count() {
        return algebra.aggregateCall(
                AggregateFunction.COUNT, false, List.of(), new Column("n", ColumnType.INTEGER), SITE);
    }

    @Test
    void termsGoToTheInputsAndTheConditionOfAnInnerJoinAndCrossItsEqualities() {
        assertRewrites(
                new FilterInnerJoinTransposeRule(algebra),
                filter(join(Joining.Kind.INNER, "TRUE"), "a = k AND a < 5 AND rate > 1 AND a / b > 1"),
                """
                Filter a = k AND a < 5 AND rate > 1 AND a / b > 1
                  Joining kind: inner; on: TRUE
                """ + SCANS.indent(4),
                """
                Filter a / b > 1
                  Joining kind: inner; on: a = k
                    Filter a < 5
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    Filter rate > 1 AND k < 5
                      DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void anOrGivesUpItsCommonTermsAndWhatItSaysOfEachSide() {
        assertRewrites(
                new FilterInnerJoinTransposeRule(algebra),
                filter(join(Joining.Kind.INNER, "TRUE"), "(a = k AND b = 1 AND rate = 2) OR (a = k AND b = 3)"),
                """
                Filter a = k AND b = 1 AND rate = 2 OR a = k AND b = 3
                  Joining kind: inner; on: TRUE
                """ + SCANS.indent(4),
                """
                Joining kind: inner; on: a = k AND (b = 1 AND rate = 2 OR b = 3)
                  Filter b = 1 OR b = 3
                    DatasetScan dataset: ledger; columns: [a, b, c]
                  DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void aTermThatCanFailStaysAboveAJoin() {
        assertLeaves(new FilterInnerJoinTransposeRule(algebra), filter(join(Joining.Kind.INNER, "a = k"), "a / b > 1"));
        assertLeaves(new FilterOuterJoinTransposeRule(algebra), filter(join(Joining.Kind.SEMI, "a = k"), "a / b > 1"));
        assertLeaves(new JoinConditionPushRule(algebra), join(Joining.Kind.LEFT, "a = k AND 1 / rate > 1"));
    }

    @Test
    void aFilterOnTheKeptSideOfAnOuterJoinNarrowsBothInputs() {
        assertRewrites(
                new FilterOuterJoinTransposeRule(algebra),
                filter(join(Joining.Kind.LEFT, "a = k"), "a = 1 AND rate IS NULL"),
                """
                Filter a = 1 AND rate IS NULL
                  Joining kind: left; on: a = k
                """ + SCANS.indent(4),
                """
                Filter rate IS NULL
                  Joining kind: left; on: a = k
                    Filter a = 1
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    Filter k = 1
                      DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void noFilterPassesAFullJoin() {
        assertLeaves(new FilterOuterJoinTransposeRule(algebra), filter(join(Joining.Kind.FULL, "a = k"), "a IS NULL"));
    }

    @Test
    void aFilterThatDropsUnmatchedRowsSimplifiesAnOuterJoin() {
        String plan = "Filter b > 0\n  Joining kind: %s; on: a = k\n" + SCANS.indent(4);

        assertRewrites(
                new FilterOuterJoinSimplifyRule(algebra),
                filter(join(Joining.Kind.FULL, "a = k"), "b > 0"),
                plan.formatted("full"),
                plan.formatted("left"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate IS NULL", "COALESCE(rate, 1) > 0", "rate > 0 OR a > 0", "(rate > 0) IS NOT TRUE"})
    void anOuterJoinStaysUnderAFilterThatCanKeepItsNulls(String condition) {
        assertLeaves(new FilterOuterJoinSimplifyRule(algebra), filter(join(Joining.Kind.LEFT, "a = k"), condition));
    }

    @Test
    void aConditionFiltersOnlyTheSideWhoseUnmatchedRowsAreDropped() {
        assertRewrites(
                new JoinConditionPushRule(algebra),
                join(Joining.Kind.LEFT, "a = k AND b > 0 AND rate > 0"),
                "Joining kind: left; on: a = k AND b > 0 AND rate > 0\n" + SCANS.indent(2),
                """
                Joining kind: left; on: a = k AND b > 0
                  DatasetScan dataset: ledger; columns: [a, b, c]
                  Filter rate > 0
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void inBecomesASemiJoinAndNotExistsAnAntiJoin() {
        RuleProgram program = new RuleProgram(List.of(new FilterMarkJoinSimplifyRule(algebra)));

        assertThat(show(program.apply(marked("a = k", true)))).contains("Joining kind: semi; on: b = rate AND a = k\n");
        assertThat(show(program.apply(marked("TRUE", false)))).contains("Joining kind: anti; on: b = rate\n");
    }

    @Test
    void notInIsNoAntiJoin() {
        assertLeaves(new FilterMarkJoinSimplifyRule(algebra), marked("a = k", false));
    }

    @Test
    void termsOnKeysGoBelowAnAggregate() {
        assertRewrites(new FilterAggregateTransposeRule(algebra), filter(countByA(), "a > 0 AND n > 1"), """
                Filter a > 0 AND n > 1
                  Aggregate group by: [a]; compute: [COUNT(*) AS n]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Filter n > 1
                  Aggregate group by: [a]; compute: [COUNT(*) AS n]
                    Filter a > 0
                      DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void nothingGoesBelowATotalNorFromBehindItsGuard() {
        RelNode total = algebra.aggregate(ledger(), ImmutableBitSet.of(), List.of(count()));

        assertLeaves(new FilterAggregateTransposeRule(algebra), filter(total, "1 = 0"));
        assertLeaves(new FilterAggregateTransposeRule(algebra), filter(countByA(), "n > 1 AND 1 / a > 0"));
    }

    @Test
    void aFilterGoesBelowASortButNotBelowALimit() {
        RelNode sorted = algebra.sort(ledger(), List.of(new RelFieldCollation(0)));

        assertRewrites(new FilterSortTransposeRule(algebra), filter(sorted, "b > 0"), """
                Filter b > 0
                  Sort [a]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Sort [a]
                  Filter b > 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
        assertLeaves(new FilterSortTransposeRule(algebra), filter(algebra.limit(sorted, 0, 3), "b > 0"));
    }
}
