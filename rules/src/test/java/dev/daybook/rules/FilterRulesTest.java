package dev.daybook.rules;

import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

class FilterRulesTest extends Plans {
    @Test
    void aFilterThatKeepsNothingLeavesItsUnion() {
        assertRewrites(
                new EmptyPruneRule(algebra),
                algebra.union(List.of(project(filter(ledger(), "1 = 0"), "a"), scan("budget", "a"))),
                """
                Union
                  Project [a]
                    Filter FALSE
                      DatasetScan dataset: ledger; columns: [a, b, c]
                  DatasetScan dataset: budget; columns: [a]
                """,
                """
                DatasetScan dataset: budget; columns: [a]
                """);
    }

    @Test
    void aLookupIsCheckedEvenIfNoRowIsKept() {
        assertLeaves(new EmptyPruneRule(algebra), filter(lookup("TRUE", "a = k"), "1 = 0"));
    }

    @Test
    void anAggregateOfNoRowsIsNotEmpty() {
        AggregateCall count = algebra.aggregateCall(
                AggregateFunction.COUNT, false, List.of(), new Column("n", ColumnType.INTEGER), SITE);
        assertLeaves(
                new EmptyPruneRule(algebra),
                algebra.aggregate(algebra.empty(ledger().getRowType()), ImmutableBitSet.of(), List.of(count)));
    }

    @Test
    void adjacentFiltersBecomeOne() {
        assertRewrites(new FilterMergeRule(algebra), filter(filter(ledger(), "b <> 0"), "a / b > 1"), """
                Filter a / b > 1
                  Filter b <> 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Filter b <> 0 AND a / b > 1
                  DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void filtersDoNotMergeAcrossAProjection() {
        assertLeaves(new FilterMergeRule(algebra), filter(project(filter(ledger(), "b <> 0"), "a: b"), "a > 1"));
    }

    @Test
    void aFilterMovesBelowAProjectionAndSimplifiesIt() {
        assertRewrites(
                new FilterProjectTransposeRule(algebra),
                filter(project(ledger(), "x: a", "y: IF(a > 0, b, c)"), "x > 0"),
                """
                Filter x > 0
                  Project [a AS x, CASE WHEN a > 0 THEN b ELSE c END AS y]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """,
                """
                Project [a AS x, b AS y]
                  Filter a > 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aTermThatWouldRepeatMuchWorkStaysAboveTheProjection() {
        assertLeaves(new FilterProjectTransposeRule(algebra), filter(withLargeValue(), "large > 0"));
    }

    @Test
    void aTermThatCanFailStaysWithATermThatMayGuardIt() {
        assertLeaves(new FilterProjectTransposeRule(algebra), filter(withLargeValue(), "large > 0 AND a / b > 1"));
    }

    @Test
    void aFlagWhoseRowsAreDroppedBecomesAFilter() {
        assertRewrites(
                new SoftDeleteToFilterRule(algebra),
                filter(project(ledger(), "a", "gone: (b = 0) IS TRUE"), "NOT gone"),
                """
                Filter NOT gone
                  Project [a, (b = 0) IS TRUE AS gone]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """,
                """
                Project [a, FALSE AS gone]
                  Filter NOT ((b = 0) IS TRUE)
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aFlagWhoseRowsAreWantedStays() {
        assertLeaves(
                new SoftDeleteToFilterRule(algebra),
                filter(project(ledger(), "a", "gone: (b = 0) IS TRUE"), "NOT gone OR a > 0"));
    }

    @Test
    void eachInputOfAUnionIsFilteredInItsPlace() {
        assertRewrites(new FilterUnionTransposeRule(algebra), filter(union(), "a > 0"), """
                Filter a > 0
                  Union
                    DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: budget; columns: [a, b, c]
                """, """
                Union
                  Filter a > 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                  Filter a > 0
                    DatasetScan dataset: budget; columns: [a, b, c]
                """);
    }

    @Test
    void aFilterReachesAUnionOnlyFromDirectlyAbove() {
        assertLeaves(new FilterUnionTransposeRule(algebra), filter(algebra.number(union()), "a > 0"));
    }

    @Test
    void aTermOfTheGuardMovesBelowALookup() {
        assertRewrites(
                new FilterLookupTransposeRule(algebra),
                filter(lookup("b > 0 AND c > 0", "a = k"), "b > 0 AND rate > 1"),
                """
                Filter b > 0 AND r.rate > 1
                  Lookup alias: r; on: a = r.k; only where: b > 0 AND c > 0; matches: exactly one
                    DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """,
                """
                Filter r.rate > 1
                  Lookup alias: r; on: a = r.k; only where: c > 0; matches: exactly one
                    Filter b > 0
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void aTermThatCouldHideAMissedLookupStaysAboveIt() {
        assertLeaves(new FilterLookupTransposeRule(algebra), filter(lookup("b > 0", "a = k"), "c > 0"));
    }

    @Test
    void aTermThatCanFailStaysAboveALookup() {
        assertLeaves(new FilterLookupTransposeRule(algebra), filter(lookup("a / b > 1", "a = k"), "a / b > 1"));
    }

    @Test
    void aTermOnTheLookedUpRowsAloneFiltersThem() {
        assertRewrites(new LookupConditionPushRule(algebra), lookup("TRUE", "a = k AND rate > 0"), """
                Lookup alias: r; on: a = r.k AND r.rate > 0; matches: exactly one
                  DatasetScan dataset: ledger; columns: [a, b, c]
                  DatasetScan dataset: rates; columns: [k, rate, note]
                """, """
                Lookup alias: r; on: a = r.k; matches: exactly one
                  DatasetScan dataset: ledger; columns: [a, b, c]
                  Filter rate > 0
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void termsThatReadTheWorkingRowOrCanFailStayInTheCondition() {
        assertLeaves(new LookupConditionPushRule(algebra), lookup("TRUE", "a = k AND b > 0 AND 1 / rate > 0"));
    }

    @Test
    void rowsAreFilteredBeforeTheyAreNumbered() {
        assertRewrites(new FilterNumberingTransposeRule(algebra), filter(algebra.number(ledger()), "a > 0"), """
                Filter a > 0
                  Numbering
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Numbering
                  Filter a > 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aFilterOnTheNumberStaysAboveTheNumbering() {
        assertLeaves(new FilterNumberingTransposeRule(algebra), filter(algebra.number(ledger()), "\"$position\" > 0"));
    }

    @Test
    void aScanTakesTheTermsThatItsTableCanApply() {
        assertRewrites(new FilterIntoScanRule(algebra), filter(ledger(), "a > 0 AND c > 0"), """
                Filter a > 0 AND c > 0
                  DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Filter c > 0
                  DatasetScan dataset: ledger; columns: [a, b, c]; filter: a > 0
                """);
    }

    @Test
    void aScanDoesNotTakeATermWithoutItsGuard() {
        assertLeaves(new FilterIntoScanRule(algebra), filter(ledger(), "c > 0 AND a / b > 1"));
    }

    private RelNode union() {
        return algebra.union(List.of(ledger(), scan("budget", "a", "b", "c")));
    }

    private RelNode withLargeValue() {
        return project(ledger(), "a", "b", "large: a" + " + b".repeat(40));
    }
}
