package dev.daybook.planner.standard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Numbering;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Restates a run's plan as queries. A relation has no order, so each of those in between has one more column than the
 * plan's node: a number that rises from row to row.
 */
public final class StandardForm {
    private final Queries queries;
    private final IdentityHashMap<SourceTable, String> tableNames = new IdentityHashMap<>();
    private final Map<Integer, RelNode> shared = new HashMap<>();
    private final Set<String> vetted = new HashSet<>();

    private StandardForm(Algebra algebra, Workspace workspace, List<DatasetRead> reads) {
        queries = new Queries(algebra);
        reads.forEach(read -> tableNames.put(read.table(), tableName(workspace, read.dataset())));
    }

    /**
     * The queries of a plan that is as lowered, or has been optimized to read each table once.
     *
     * @param reads those of the lowering that made the plan
     * @param allowEmpty whether a period with no input is only a warning
     */
    public static List<StandardQuery> of(
            Algebra algebra, Workspace workspace, List<DatasetRead> reads, Plan plan, boolean allowEmpty) {
        StandardForm form = new StandardForm(algebra, workspace, reads);
        plan.expectations()
                .forEach(
                        expected -> form.scan(expected.table(), expected.site()).expect(expected, allowEmpty));
        plan.trees().forEach(form::add);
        return form.queries.all();
    }

    /** The dataset's id if this is its highest active declared version, else {@code id@version}. */
    public static String tableName(Workspace workspace, Dataset dataset) {
        String id = dataset.id().value();
        boolean current = workspace.datasets().stream()
                .filter(each -> each.active() && each.id().value().equals(id))
                .max(Comparator.comparingInt(Dataset::version))
                .equals(Optional.of(dataset));
        return current ? id : id + "@" + dataset.version();
    }

    private void add(Tree tree) {
        RelNode rows = restate(tree.root());
        int width = Queries.width(tree.root());
        if (tree.target() instanceof Tree.Shared target) {
            shared.put(target.id(), queries.keep(rows));
        } else if (tree.target() instanceof Tree.Written target) {
            queries.add(
                    "operation_" + target.output().header().number() + "_output",
                    queries.inOrder(rows, width, ImmutableBitSet.range(width)),
                    new StandardQuery.Write(target.output()));
        } else if (tree.target() instanceof Tree.Checked target) {
            boolean fatal = target.assertion().severity() == Assert.Severity.ERROR;
            List<String> names = tree.root().getRowType().getFieldNames();
            queries.add(
                    "operation_" + target.assertion().header().number()
                            + (fatal ? "_assertion_failed" : "_assertion_warning"),
                    queries.inOrder(rows, width, ImmutableBitSet.range(Math.max(1, width))),
                    new StandardQuery.Check(
                            fatal,
                            offenders -> offenders.isEmpty()
                                    ? Optional.empty()
                                    : Optional.of(target.fault(
                                            offenders.size(),
                                            Lists.transform(offenders, row -> Values.describe(names, row))))));
        } else {
            throw refusal("a query's result");
        }
    }

    private RelNode restate(RelNode node) {
        if (node instanceof DatasetScan scan) {
            return scan(scan.request().table(), scan.request().site()).rows(scan);
        } else if (node instanceof SharedRef ref) {
            RelNode kept = requireNonNull(shared.get(ref.sharedId()));
            List<Integer> columns = Lists.transform(
                    ref.getRowType().getFieldNames(), kept.getRowType().getFieldNames()::indexOf);
            return queries.pick(kept, Sheet.with(columns, Queries.width(kept) - 1));
        } else if (node instanceof org.apache.calcite.rel.core.Values values
                && values.getTuples().isEmpty()) {
            // Calcite takes empty values to be sorted by every column, and multiplies those orders out in each
            // projection.
            Sheet none = new Sheet(queries, queries.algebra.literals(List.of(SourceTable.POSITION), List.of()));
            return none.finish(
                    Lists.transform(Algebra.columns(node), column -> queries.expressions.literal(null, column.type())),
                    node,
                    none.last());
        } else if (node instanceof Union union) {
            return union(union);
        } else if (node instanceof Lookup lookup) {
            return matching(lookup, lookup.match()).lookUp(lookup);
        } else if (node instanceof Allocation allocation) {
            return matching(allocation, allocation.shares().match()).allocate(allocation);
        } else if (node instanceof SingleRel single) {
            return restate(single, restate(single.getInput()));
        }
        throw refusal("the node " + node.getRelTypeName());
    }

    private RelNode restate(SingleRel node, RelNode input) {
        Sheet sheet = new Sheet(queries, input);
        RexNode order = sheet.last();
        List<RexNode> columns = sheet.first(Queries.width(input) - 1);
        if (node instanceof org.apache.calcite.rel.core.Project project) {
            return sheet.finish(project.getProjects(), node, order);
        } else if (node instanceof Filter filter) {
            return queries.filter(input, filter.getCondition());
        } else if (node instanceof Numbering) {
            return sheet.finish(Sheet.with(columns, order), node, order);
        } else if (node instanceof Sort sort) {
            List<RexFieldCollation> keys = sheet.sortKeys(sort.getCollation().getFieldCollations());
            return sheet.finish(columns, node, sheet.number(List.of(), Sheet.with(keys, Sheet.ascending(order))));
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, sheet);
        } else if (node instanceof Windowing windowing) {
            return new WindowForm(queries, windowing, input).rows();
        }
        throw refusal("the node " + node.getRelTypeName());
    }

    private ScanForm scan(SourceTable table, Site site) {
        String name = requireNonNull(tableNames.get(table));
        ScanForm scan = new ScanForm(queries, table, name, site);
        if (table instanceof CheckedTable checked && vetted.add(name)) {
            scan.checkPeriods(checked);
        }
        return scan;
    }

    private MatchForm matching(BiRel node, Lookup.Match match) {
        return new MatchForm(queries, match, restate(node.getLeft()), restate(node.getRight()));
    }

    private RelNode union(Union union) {
        List<RelNode> branches = new ArrayList<>();
        for (RelNode input : union.getInputs()) {
            Sheet branch = new Sheet(queries, restate(input));
            branch.add(queries.integer(branches.size()));
            branches.add(branch.node());
        }
        Sheet sheet = new Sheet(queries, queries.algebra.union(branches));
        int width = Queries.width(union);
        RexNode order =
                sheet.number(List.of(), List.of(Sheet.ascending(sheet.last()), Sheet.ascending(sheet.column(width))));
        return sheet.finish(sheet.first(width), union, order);
    }

    private RelNode aggregate(Aggregate node, Sheet rows) {
        RexNode order = rows.last();
        List<RexInputRef> keys = node.getGroupSet().asList().stream()
                .map(key -> rows.groupKey(rows.column(key)))
                .toList();
        List<Measure> measures = new ArrayList<>();
        List<Site> sites = new ArrayList<>();
        for (AggregateCall call : node.getAggCallList()) {
            AggregateOperator operator = (AggregateOperator) call.getAggregation();
            RexNode argument = call.getArgList().isEmpty()
                    ? order
                    : rows.column(call.getArgList().get(0));
            measures.add(
                    Measure.of(operator.function(), argument, call.isDistinct(), List.copyOf(keys), rows, queries));
            sites.add(operator.site());
        }
        ImmutableBitSet keySet = ImmutableBitSet.of(Lists.transform(keys, RexInputRef::getIndex));
        Sheet groups = new Sheet(
                queries,
                queries.aggregate(
                        rows.node(),
                        keySet,
                        Lists.transform(measures, Measure::function),
                        Lists.transform(measures, measure -> measure.argument().getIndex())));
        List<Column> columns = Algebra.columns(node);
        List<RexNode> values = new ArrayList<>();
        keys.forEach(key -> values.add(groups.ofKey(
                groups.column(keySet.indexOf(key.getIndex())),
                columns.get(values.size()).type())));
        for (int i = 0; i < measures.size(); i++) {
            values.add(measures.get(i).result(groups.column(keys.size() + i), sites.get(i), groups, queries));
        }
        return groups.finish(values, node, groups.number(List.of(), List.of()));
    }

    private static DaybookException refusal(String what) {
        return Fault.of(ErrorCode.UNSUPPORTED, what + " has no standard form").toException();
    }
}
