package dev.daybook.planner.export;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Numbering;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexInputRef;

/** Writes a run's plan as a script: a view for each node, a check before each that can fail, and a query for each output. */
public final class PlanSql {
    private final ScriptWriter script;
    private final Expressions expressions;
    private final Origins origins;
    private final Map<Integer, Map.Entry<List<String>, Relation>> shared = new HashMap<>();

    /** Tells where the target finds each scan's rows. */
    public interface Origins {
        Origin of(int tree, DatasetScan.Request scan);
    }

    private PlanSql(SqlTarget target, Expressions expressions, Origins origins) {
        this.script = new ScriptWriter(target);
        this.expressions = expressions;
        this.origins = origins;
    }

    /** Throws {@code UNSUPPORTED}, naming what the target cannot compute exactly. */
    public static Script write(
            Plan plan,
            SqlTarget target,
            Expressions expressions,
            Origins origins,
            Function<Output, String> destinations) {
        PlanSql writer = new PlanSql(target, expressions, origins);
        plan.trees().forEach(tree -> writer.write(tree, destinations));
        return writer.script.finish();
    }

    private void write(Tree tree, Function<Output, String> destinations) {
        script.startTree(tree.span());
        Relation rows = relation(tree.root());
        List<String> names = tree.root().getRowType().getFieldNames();
        if (tree.target() instanceof Tree.Shared target) {
            shared.put(target.id(), Map.entry(names, rows));
        } else if (tree.target() instanceof Tree.Written written) {
            script.add(new Script.Rows(
                    script.tree(),
                    written.output().header().number(),
                    destinations.apply(written.output()),
                    inOrder(rows, names)));
        } else if (tree.target() instanceof Tree.Checked checked) {
            List<String> places = IntStream.range(0, names.size())
                    .mapToObj(Origin.Staged::column)
                    .toList();
            script.add(new Script.Offenders(
                    script.tree(), checked.assertion(), inOrder(rows, places), verdict(checked, rows, names)));
        }
    }

    private String inOrder(Relation rows, List<String> names) {
        SqlTarget target = script.target();
        List<String> items = new ArrayList<>();
        for (Term column : rows.columns()) {
            items.add(target.cast(column, column.type()) + " AS " + target.name(names.get(items.size())));
        }
        // Qualified, since an output's column may have the name of a key.
        List<String> keys =
                rows.order().stream().map(key -> rows.from() + "." + key).toList();
        return "SELECT %s\nFROM %s\nORDER BY %s"
                .formatted(
                        items.isEmpty() ? "TRUE AS offends" : String.join(",\n  ", items),
                        rows.from(),
                        Relation.list(keys));
    }

    private Script.Check verdict(Tree.Checked checked, Relation offenders, List<String> names) {
        Assert assertion = checked.assertion();
        String detail = "'does not hold for ' || CAST((SELECT COUNT(*) FROM %s) AS %s) || ' %s(s)' || %s"
                .formatted(
                        offenders.from(),
                        script.target().type(ColumnType.STRING),
                        checked.grouped() ? "group" : "row",
                        Messages.row(script.target(), ", the first with ", names, offenders.columns()));
        return new Script.Check(
                script.tree(),
                "SELECT 0 AS failure, %s AS detail\nFROM %s\nORDER BY %s LIMIT 1"
                        .formatted(detail, offenders.from(), Relation.list(offenders.order())),
                Map.of(0, script.begin(assertion.header().site(assertion.condition()), ErrorCode.ASSERTION_FAILED)));
    }

    private Relation relation(RelNode node) {
        List<Relation> inputs = node.getInputs().stream().map(this::relation).toList();
        List<String> names = node.getRowType().getFieldNames();
        if (node instanceof DatasetScan scan) {
            return new ScanSql(script, scan.request()).write(origins.of(script.tree(), scan.request()));
        } else if (node instanceof SharedRef ref) {
            Map.Entry<List<String>, Relation> tree = requireNonNull(shared.get(ref.sharedId()));
            List<Term> columns = tree.getValue().columns();
            return tree.getValue()
                    .withColumns(names.stream()
                            .map(name -> columns.get(tree.getKey().indexOf(name)))
                            .toList());
        } else if (node instanceof Values values) {
            return ScanSql.literals(script, values);
        } else if (node instanceof Union union && union.all) {
            return UnionSql.write(script, inputs, Algebra.columns(node));
        } else if (node instanceof Lookup lookup) {
            return new MatchSql(script, expressions, lookup, lookup.match()).lookUp(inputs.get(0), inputs.get(1));
        } else if (node instanceof Allocation allocation) {
            MatchSql match = new MatchSql(
                    script, expressions, allocation, allocation.shares().match());
            return new AllocationSql(script, allocation.shares(), match).write(inputs.get(0), inputs.get(1));
        }
        Relation input = inputs.get(0);
        Select select = new Select(script, input);
        ExpressionSql sql = new ExpressionSql(select);
        if (node instanceof Filter filter) {
            return script.filter(select, sql.condition(filter.getCondition()));
        } else if (node instanceof Project project) {
            List<Term> values = project.getProjects().stream().map(sql::value).toList();
            return project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
                    ? input.withColumns(values)
                    : script.project("project", select, values, names);
        } else if (node instanceof Sort sort) {
            return input.sortedBy(sort.getCollation().getFieldCollations().stream()
                    .map(key -> Relation.Key.of(key, input.columns()))
                    .toList());
        } else if (node instanceof Numbering) {
            String number =
                    select.let("CAST(ROW_NUMBER() OVER (ORDER BY %s) AS BIGINT) - 1", Relation.list(input.order()));
            return script.extend("number", select, List.of(new Term(number, ColumnType.INTEGER)));
        } else if (node instanceof Aggregate aggregate) {
            return new TotalSql(select).group(aggregate);
        } else if (node instanceof Windowing windowing) {
            return new WindowSql(select, windowing.window()).write(windowing.calls());
        }
        throw script.refusal(null, node.getRelTypeName());
    }
}
