package dev.daybook.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.dialect.Dialect;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.PlanNode;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Builds plans from expressions as users write them, and shows them a node a line. */
abstract class Plans {
    static final Site SITE = new Site(1, "operation 1", new Text("selector", "", new Location("test.yaml", 1)));

    final Algebra algebra = new Algebra();
    private final Dialect dialect = new Dialect(algebra.expressions(), Map.of(), LocalDateTime.of(2026, 2, 1, 0, 0));

    /** A table that can filter by any column but {@code c}. */
    record Table(String name, List<Column> columns) implements SourceTable {
        @Override
        public boolean canFilterBy(RexNode condition) {
            return Terms.columnsOf(condition).asList().stream()
                    .noneMatch(column -> columns.get(column).name().equals("c"));
        }
    }

    static List<Column> integers(String... names) {
        return Stream.of(names)
                .map(name -> new Column(name, ColumnType.INTEGER))
                .toList();
    }

    RelNode ledger() {
        return scan("ledger", "a", "b", "c");
    }

    RelNode scan(String table, String... columns) {
        return algebra.scan(new Table(table, integers(columns)), SITE);
    }

    RelNode filter(RelNode input, String condition) {
        return algebra.filter(input, expression(condition, input));
    }

    /** Each item is a column's name, or {@code name: expression}. */
    RelNode project(RelNode input, String... items) {
        return algebra.project(
                input,
                Stream.of(items)
                        .map(item -> expression(item.replaceFirst("^\\w+: ", ""), input))
                        .toList(),
                Stream.of(items).map(item -> item.replaceFirst(": .*", "")).toList());
    }

    /** The ledger, with a lookup in a table of {@code k}, {@code rate} and {@code note}. */
    RelNode lookup(String guard, String on) {
        return algebra.lookup(ledger(), rates(), match(guard, on));
    }

    RelNode rates() {
        return scan("rates", "k", "rate", "note");
    }

    Lookup.Match match(String guard, String on) {
        return new Lookup.Match(SITE, "r", "rates", true, onPair(guard), onPair(on));
    }

    /** An expression on the ledger's columns followed by those of the rates. */
    RexNode onPair(String text) {
        return expression(text, scan("pair", "a", "b", "c", "k", "rate", "note"));
    }

    private RexNode expression(String text, RelNode input) {
        List<String> names = input.getRowType().getFieldNames();
        Scope scope = new Scope(IntStream.range(0, names.size())
                .mapToObj(index ->
                        new Scope.Entry(null, names.get(index).replaceFirst(".*\\.", ""), Algebra.field(input, index)))
                .toList());
        return dialect.value(SITE.at(new Text("selector", text, SITE.text().location())), scope)
                .orElseThrow();
    }

    static void assertRewrites(RelOptRule rule, RelNode plan, String before, String after) {
        assertThat(show(plan)).isEqualTo(before);
        assertThat(show(new RuleProgram(List.of(rule)).apply(plan))).isEqualTo(after);
    }

    static void assertLeaves(RelOptRule rule, RelNode plan) {
        assertThat(show(new RuleProgram(List.of(rule)).apply(plan))).isEqualTo(show(plan));
    }

    static String show(RelNode node) {
        return show(PlanNode.of(node));
    }

    private static String show(PlanNode node) {
        String details = node.details().entrySet().stream()
                .map(detail -> (node.details().size() == 1 ? "" : detail.getKey() + ": ") + detail.getValue())
                .collect(joining("; "));
        return (node.type().replace("Logical", "") + " " + details).strip() + "\n"
                + node.inputs().stream().map(input -> show(input).indent(2)).collect(joining());
    }
}
