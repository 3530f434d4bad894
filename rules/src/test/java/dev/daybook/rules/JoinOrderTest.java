package dev.daybook.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

class JoinOrderTest extends Plans {
    private record Sized(String name, List<Column> columns, long estimatedRows) implements SourceTable {
        @Override
        public boolean canFilterBy(RexNode condition) {
            return true;
        }
    }

    private RelNode table(String name, long rows, String... columns) {
        return algebra.scan(new Sized(name, integers(columns), rows), SITE);
    }

    private RelNode join(RelNode left, RelNode right, Joining.Kind kind, String on) {
        RelNode pairs = algebra.join(
                left, right, Joining.Kind.INNER, algebra.expressions().bool(true), SITE);
        RexNode condition = filter(pairs, on) instanceof Filter filter
                ? filter.getCondition()
                : algebra.expressions().bool(true);
        return algebra.join(left, right, kind, condition, SITE);
    }

    /** The joins and scans alone. */
    private String ordered(RelNode plan) {
        RelNode ordered = new JoinOrder(algebra).apply(plan);
        assertThat(ordered.getRowType()).isEqualTo(plan.getRowType());
        return outline(ordered);
    }

    private static String outline(RelNode node) {
        if (node instanceof Joining join) {
            return "(" + outline(join.getLeft()) + " " + join.match().kind() + " " + outline(join.getRight()) + ")";
        }
        return node instanceof DatasetScan scan ? scan.request().table().name() : outline(node.getInput(0));
    }

    @Test
    void theMostSelectiveJoinComesFirstAndTheSmallerInputIsHeld() {
        RelNode dimensions = join(
                table("days", 1000, "d"),
                filter(table("accounts", 500, "a", "kind"), "kind = 1"),
                Joining.Kind.INNER,
                "TRUE");

        assertThat(ordered(join(
                        dimensions, table("ledger", 1_000_000, "ld", "la"), Joining.Kind.INNER, "d = ld AND a = la")))
                .isEqualTo("((ledger INNER accounts) INNER days)");
    }

    @Test
    void tablesEqualToAThirdCanBeJoinedToEachOther() {
        RelNode first = join(table("ledger", 1_000_000, "l"), table("accounts", 500, "a"), Joining.Kind.INNER, "l = a");

        assertThat(ordered(join(first, table("owners", 10, "o"), Joining.Kind.INNER, "l = o")))
                .isEqualTo("(ledger INNER (accounts INNER owners))");
    }

    @Test
    void aKeyThatCanFailWaitsForTheOtherJoins() {
        RelNode first = join(table("accounts", 500, "a"), table("ledger", 1_000_000, "l"), Joining.Kind.INNER, "l = a");

        assertThat(ordered(join(first, table("owners", 10, "o"), Joining.Kind.INNER, "100 / a = o")))
                .isEqualTo("((ledger INNER accounts) INNER owners)");
    }

    @Test
    void outerAndSemiJoinsAreMirroredToHoldTheSmallerInput() {
        RelNode small = table("accounts", 500, "a");
        RelNode large = table("ledger", 1_000_000, "l");

        assertThat(ordered(join(small, large, Joining.Kind.LEFT, "a = l"))).isEqualTo("(ledger RIGHT accounts)");
        assertThat(ordered(join(small, large, Joining.Kind.ANTI, "a = l"))).isEqualTo("(ledger RIGHT_ANTI accounts)");
        assertThat(ordered(join(large, small, Joining.Kind.LEFT, "a = l"))).isEqualTo("(ledger LEFT accounts)");
        assertThat(ordered(join(small, large, Joining.Kind.SINGLE, "a = l"))).isEqualTo("(accounts SINGLE ledger)");
    }

    @Test
    void aSemiJoinGoesToTheInputWithFewerRowsThanTheJoin() {
        RelNode inner = join(table("ledger", 1_000_000, "l"), table("accounts", 500, "a"), Joining.Kind.INNER, "l = a");

        assertThat(ordered(join(inner, table("owners", 10, "o"), Joining.Kind.SEMI, "a = o")))
                .isEqualTo("(ledger INNER (accounts SEMI owners))");
    }
}
