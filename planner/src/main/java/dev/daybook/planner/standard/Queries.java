package dev.daybook.planner.standard;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Collects the queries, and builds their nodes. An optimizer may move an expression below a filter or a join, where it
 * meets rows that it was guarded from. So an expression that can fail starts a new query if there is either beneath it.
 */
final class Queries {
    /** Calcite merges every run of projections with every other, and expands what they share. */
    private static final int MAX_DEPTH = 12;

    final Algebra algebra;
    final Expressions expressions;
    private final List<StandardQuery> all = new ArrayList<>();

    Queries(Algebra algebra) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
    }

    List<StandardQuery> all() {
        return List.copyOf(all);
    }

    String add(String label, RelNode rows, StandardQuery.Purpose purpose) {
        String name = "q" + (all.size() + 1) + "_" + label;
        all.add(new StandardQuery(name, rows, purpose));
        return name;
    }

    /** Makes a query of the rows, and scans its result. Rows that are read twice must be kept. */
    RelNode keep(RelNode rows) {
        return rows instanceof TableScan
                ? rows
                : scan(StandardQuery.QUERIES, add("rows", rows, new StandardQuery.Keep()), Algebra.columns(rows));
    }

    RelNode scan(String owner, String table, List<Column> columns) {
        RelOptCluster cluster = algebra.cluster();
        RelOptTable named =
                new RelOptAbstractTable(null, table, CalciteTypes.rowType(cluster.getTypeFactory(), columns)) {
                    @Override
                    public List<String> getQualifiedName() {
                        return List.of(owner, table);
                    }
                };
        return new LogicalTableScan(cluster, cluster.traitSetOf(Convention.NONE), List.of(), named);
    }

    RelNode project(RelNode input, List<RexNode> values, List<String> names) {
        return algebra.project(readyFor(values, input), values, SqlValidatorUtil.uniquify(names, true));
    }

    RelNode pick(RelNode input, Iterable<Integer> columns) {
        List<Integer> picked = ImmutableList.copyOf(columns);
        return project(
                input,
                Lists.transform(picked, column -> Algebra.field(input, column)),
                Lists.transform(picked, input.getRowType().getFieldNames()::get));
    }

    RelNode filter(RelNode input, RexNode condition) {
        RelNode narrowed = algebra.filter(input, terms(condition, false));
        List<RexNode> risky = terms(condition, true);
        return risky.isEmpty() ? narrowed : algebra.filter(readyFor(risky, narrowed), risky);
    }

    /** Only an inner join's condition may be one that can fail. */
    RelNode join(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        RelNode pairs =
                LogicalJoin.create(left, right, List.of(), expressions.and(terms(condition, false)), Set.of(), type);
        return filter(pairs, expressions.and(terms(condition, true)));
    }

    /** One function of one column, for each value of another. */
    RelNode aggregate(RelNode input, int key, SqlAggFunction function, int argument) {
        return aggregate(input, ImmutableBitSet.of(key), List.of(function), List.of(argument));
    }

    /** The keys, and then each function of its argument. */
    RelNode aggregate(RelNode input, ImmutableBitSet keys, List<SqlAggFunction> functions, List<Integer> arguments) {
        List<AggregateCall> calls = new ArrayList<>();
        for (SqlAggFunction function : functions) {
            calls.add(StandardCalls.aggregate(function, input, keys, List.of(arguments.get(calls.size()))));
        }
        RelNode groups = algebra.aggregate(input, keys, calls);
        // COUNT is NOT NULL, and expressions expect every column to be nullable.
        List<RexNode> values = Lists.transform(
                groups.getRowType().getFieldList(),
                field -> field.getType().isNullable()
                        ? Algebra.field(groups, field.getIndex())
                        : expressions.coalesce(List.of(Algebra.field(groups, field.getIndex()), integer(0))));
        return project(groups, List.copyOf(values), groups.getRowType().getFieldNames());
    }

    /** Sorted by the column that holds their order, which is then left out. */
    RelNode inOrder(RelNode rows, int order, Iterable<Integer> columns) {
        return pick(algebra.sort(rows, List.of(new RelFieldCollation(order))), columns);
    }

    RexNode integer(long value) {
        return expressions.literal(value, ColumnType.INTEGER);
    }

    /** A call that cannot fail. */
    RexNode call(ScalarFunction function, ColumnType type, RexNode... operands) {
        return expressions.call(function, type, null, List.of(operands));
    }

    static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    private List<RexNode> terms(RexNode condition, boolean risky) {
        return Terms.of(expressions, condition).stream()
                .filter(term -> Failures.canFail(term) == risky)
                .toList();
    }

    private RelNode readyFor(List<RexNode> values, RelNode input) {
        // A sort comes last in its query, or its order would be lost.
        boolean deep = !(input instanceof Sort) && depth(input) >= MAX_DEPTH;
        boolean unguarded = values.stream().anyMatch(Failures::canFail) && occursIn(input, Queries::dropsRows);
        // Calcite gives the results of stacked windows the same names, and its rules then trip over them.
        boolean stacked = RexOver.containsOver(values, null) && occursIn(input, Queries::hasWindow);
        return deep || unguarded || stacked ? keep(input) : input;
    }

    private static int depth(RelNode node) {
        return 1 + node.getInputs().stream().mapToInt(Queries::depth).sum();
    }

    private static boolean dropsRows(RelNode node) {
        return node instanceof Filter || node instanceof org.apache.calcite.rel.core.Join;
    }

    private static boolean hasWindow(RelNode node) {
        return node instanceof LogicalProject project && project.containsOver();
    }

    private static boolean occursIn(RelNode node, Predicate<RelNode> test) {
        return test.test(node) || node.getInputs().stream().anyMatch(input -> occursIn(input, test));
    }
}
