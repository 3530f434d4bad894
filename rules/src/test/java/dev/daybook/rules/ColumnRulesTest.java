package dev.daybook.rules;

import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

class ColumnRulesTest extends Plans {
    @Test
    void adjacentProjectionsBecomeOne() {
        assertRewrites(
                new ProjectMergeRule(algebra), project(project(ledger(), "x: a + b", "c"), "y: x * c"), """
                Project [x * c AS y]
                  Project [a + b AS x, c]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [(a + b) * c AS y]
                  DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void projectionsStayApartIfAValueWouldBeComputedTwice() {
        assertLeaves(new ProjectMergeRule(algebra), project(project(ledger(), "x: a + b"), "y: x * x"));
    }

    @Test
    void projectionsStayApartIfAnExpressionWouldGrowLarge() {
        assertLeaves(new ProjectMergeRule(algebra), project(project(ledger(), "x: a" + " + b".repeat(40)), "y: x + 1"));
    }

    @Test
    void aValueThatNothingReadsIsNotComputed() {
        assertRewrites(
                new ProjectProjectTrimRule(algebra), project(project(ledger(), "x: a / b", "y: b + c"), "y"), """
                Project [y]
                  Project [a / b AS x, b + c AS y]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [y]
                  Project [b + c AS y]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void valuesThatAreReadStay() {
        assertLeaves(new ProjectProjectTrimRule(algebra), project(project(ledger(), "x: a / b", "c"), "y: x + c"));
    }

    @Test
    void aFilterGetsOnlyTheColumnsThatAreRead() {
        assertRewrites(new ProjectFilterTrimRule(algebra), project(filter(ledger(), "c > 0"), "b"), """
                Project [b]
                  Filter c > 0
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [b]
                  Filter c > 0
                    Project [b, c]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aFilterKeepsTheColumnsOfItsCondition() {
        assertLeaves(new ProjectFilterTrimRule(algebra), project(filter(ledger(), "a > c"), "b"));
    }

    @Test
    void eachInputOfAUnionIsNarrowed() {
        assertRewrites(new ProjectUnionTrimRule(algebra), project(union(), "b"), """
                Project [b]
                  Union
                    DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: budget; columns: [a, b, c]
                """, """
                Project [b]
                  Union
                    Project [b]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    Project [b]
                      DatasetScan dataset: budget; columns: [a, b, c]
                """);
    }

    @Test
    void aUnionWhoseColumnsAreAllReadStays() {
        assertLeaves(new ProjectUnionTrimRule(algebra), project(union(), "c", "x: a + b"));
    }

    @Test
    void aLookupWhoseColumnsGoUnreadKeepsItsCheck() {
        assertRewrites(new ProjectLookupTrimRule(algebra), project(lookup("c > 0", "b = rate"), "b"), """
                Project [b]
                  Lookup alias: r; on: b = r.rate; only where: c > 0; matches: exactly one
                    DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """, """
                Project [b]
                  Lookup alias: r; on: b = r.rate; only where: c > 0; matches: exactly one
                    Project [b, c]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    Project [rate]
                      DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void aLookupKeepsTheColumnsOfItsGuardAndCondition() {
        assertLeaves(new ProjectLookupTrimRule(algebra), project(lookup("c > 0", "a = k AND b < rate"), "note"));
    }

    @Test
    void anAllocationSplitsOnlyTheAmountsThatAreRead() {
        assertRewrites(new ProjectAllocationTrimRule(algebra), pick(allocation("rate"), 7), """
                Project [part.c]
                  Allocation alias: r; on: a = r.k; weight: r.rate; amounts: [b, c]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                    DatasetScan dataset: rates; columns: [k, rate, note]
                """, """
                Project [part.c]
                  Allocation alias: r; on: a = r.k; weight: r.rate; amounts: [c]
                    Project [a, c]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                    Project [k, rate]
                      DatasetScan dataset: rates; columns: [k, rate, note]
                """);
    }

    @Test
    void anAllocationKeepsItsKeysWeightsAndAmounts() {
        assertLeaves(new ProjectAllocationTrimRule(algebra), pick(allocation("rate + note"), 6, 7));
    }

    @Test
    void aSortHoldsOnlyItsKeysAndTheColumnsThatAreRead() {
        assertRewrites(new ProjectSortTrimRule(algebra), project(sortedByLastColumn(), "b"), """
                Project [b]
                  Sort [c DESC NULLS FIRST]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [b]
                  Sort [c DESC NULLS FIRST]
                    Project [b, c]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aSortKeepsItsKeys() {
        assertLeaves(new ProjectSortTrimRule(algebra), project(sortedByLastColumn(), "a", "b"));
    }

    @Test
    void rowsAreNotNumberedIfNothingReadsTheNumber() {
        assertRewrites(new ProjectNumberingTrimRule(algebra), project(algebra.number(ledger()), "b"), """
                Project [b]
                  Numbering
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [b]
                  Project [b]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aNumberThatIsReadStays() {
        assertLeaves(new ProjectNumberingTrimRule(algebra), pick(algebra.number(scan("ledger", "a")), 1, 0));
    }

    @Test
    void anAggregateThatNothingReadsIsNotComputed() {
        assertRewrites(new ProjectAggregateTrimRule(algebra), project(extremesByB(), "most"), """
                Project [most]
                  Aggregate group by: [b]; compute: [MIN(a) AS least, MAX(c) AS most]
                    DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [most]
                  Aggregate group by: [b]; compute: [MAX(c) AS most]
                    Project [b, c]
                      DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aGroupingKeyStaysThoughNothingReadsIt() {
        assertLeaves(new ProjectAggregateTrimRule(algebra), project(extremesByB(), "least", "most"));
    }

    @Test
    void aScanReturnsOnlyTheColumnsThatAreRead() {
        assertRewrites(new ProjectIntoScanRule(algebra), project(ledger(), "x: c + a"), """
                Project [c + a AS x]
                  DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                Project [c + a AS x]
                  DatasetScan dataset: ledger; columns: [a, c]
                """);
    }

    @Test
    void aScanWhoseColumnsAreAllReadStays() {
        assertLeaves(new ProjectIntoScanRule(algebra), project(ledger(), "c", "b", "a"));
    }

    @Test
    void anEarlierTreeIsAskedForOnlyTheColumnsThatAreRead() {
        assertRewrites(new ProjectIntoSharedRefRule(algebra), project(shared(), "c"), """
                Project [c]
                  SharedRef rows: #1; columns: [a, b, c]
                """, """
                Project [c]
                  SharedRef rows: #1; columns: [c]
                """);
    }

    @Test
    void anEarlierTreeWhoseColumnsAreAllReadStays() {
        assertLeaves(new ProjectIntoSharedRefRule(algebra), project(shared(), "c", "b", "a"));
    }

    @Test
    void aProjectionThatChangesNothingGoes() {
        assertRewrites(new ProjectRemoveRule(algebra), project(ledger(), "a", "b", "c"), """
                Project [a, b, c]
                  DatasetScan dataset: ledger; columns: [a, b, c]
                """, """
                DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void aProjectionThatRenamesOrSwapsStays() {
        assertLeaves(new ProjectRemoveRule(algebra), project(ledger(), "a", "b", "x: c"));
        assertLeaves(new ProjectRemoveRule(algebra), project(ledger(), "a: b", "b: a", "c"));
    }

    private RelNode union() {
        return algebra.union(List.of(ledger(), scan("budget", "a", "b", "c")));
    }

    private RelNode shared() {
        return algebra.sharedRef(1, ledger().getRowType());
    }

    private RelNode sortedByLastColumn() {
        return algebra.sort(ledger(), List.of(new RelFieldCollation(2, RelFieldCollation.Direction.DESCENDING)));
    }

    private RelNode allocation(String weight) {
        return algebra.allocate(
                ledger(), rates(), new Allocation.Shares(match("TRUE", "a = k"), SITE, onPair(weight), List.of(1, 2)));
    }

    private RelNode pick(RelNode input, int... columns) {
        return algebra.project(
                input,
                IntStream.of(columns)
                        .mapToObj(column -> Algebra.field(input, column))
                        .toList(),
                IntStream.of(columns)
                        .mapToObj(input.getRowType().getFieldNames()::get)
                        .toList());
    }

    private RelNode extremesByB() {
        return algebra.aggregate(
                ledger(),
                ImmutableBitSet.of(1),
                List.of(
                        algebra.aggregateCall(
                                AggregateFunction.MIN,
                                false,
                                List.of(0),
                                new Column("least", ColumnType.INTEGER),
                                SITE),
                        algebra.aggregateCall(
                                AggregateFunction.MAX,
                                false,
                                List.of(2),
                                new Column("most", ColumnType.INTEGER),
                                SITE)));
    }
}
