package dev.daybook.planner.host;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.standard.StandardCalls;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.DaybookTypeSystem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Builds a {@link StandardQuery} in a host's cluster, over the host's own scans. The result holds only Calcite's logical
 * nodes, its operators and user-defined functions, so any planner and any rules may have it. Its values are as {@link
 * Carriers} describes them.
 */
public final class HostAlgebra {
    private final RelOptCluster cluster;
    private final RexBuilder builder;
    private final Function<String, RelNode> datasets;
    private final Function<String, RelNode> kept;

    /**
     * Takes the host's ways to scan.
     *
     * @param cluster with a {@code JavaTypeFactory} whose type system is as wide as {@link DaybookTypeSystem}
     * @param datasets scans the dataset's table of a name, in the order that is to be its rows'
     * @param kept scans the rows that the query of a name returned
     */
    public HostAlgebra(RelOptCluster cluster, Function<String, RelNode> datasets, Function<String, RelNode> kept) {
        DaybookTypeSystem.requireAsWide(cluster.getTypeFactory().getTypeSystem());
        this.cluster = cluster;
        this.builder = cluster.getRexBuilder();
        this.datasets = datasets;
        this.kept = kept;
    }

    public RelNode build(StandardQuery query) {
        RelNode rows = build(query.rows());
        return LogicalProject.create(
                rows, List.of(), builder.identityProjects(rows.getRowType()), Column.names(query.columns()), Set.of());
    }

    private RelNode build(RelNode node) {
        RelNode[] inputs = node.getInputs().stream().map(this::build).toArray(RelNode[]::new);
        HostExpressions expressions = new HostExpressions(builder, inputs);
        if (node instanceof TableScan scan) {
            return scan(scan);
        } else if (node instanceof org.apache.calcite.rel.core.Project project) {
            return project(inputs[0], expressions.values(project.getProjects()));
        } else if (node instanceof Filter filter) {
            return LogicalFilter.create(inputs[0], expressions.condition(filter.getCondition()));
        } else if (node instanceof org.apache.calcite.rel.core.Join join) {
            return LogicalJoin.create(
                    inputs[0],
                    inputs[1],
                    List.of(),
                    expressions.condition(join.getCondition()),
                    Set.of(),
                    join.getJoinType());
        } else if (node instanceof Aggregate aggregate) {
            ImmutableBitSet keys = aggregate.getGroupSet();
            List<AggregateCall> calls = Lists.transform(
                    aggregate.getAggCallList(),
                    call -> StandardCalls.aggregate(
                            HostExpressions.stock(call.getAggregation()), inputs[0], keys, call.getArgList()));
            return LogicalAggregate.create(inputs[0], List.of(), keys, null, calls);
        } else if (node instanceof Sort sort) {
            return LogicalSort.create(inputs[0], sort.getCollation(), null, null);
        } else if (node instanceof Union) {
            return LogicalUnion.create(List.of(inputs), true);
        }
        checkArgument(
                node instanceof org.apache.calcite.rel.core.Values values
                        && values.getTuples().isEmpty(),
                "not a node of the standard form: %s",
                node.getRelTypeName());
        RelDataTypeFactory.Builder row = cluster.getTypeFactory().builder();
        for (Column column : Algebra.columns(node)) {
            row.add("$f" + row.getFieldCount(), Carriers.type(cluster.getTypeFactory(), column.type()));
        }
        return LogicalValues.createEmpty(cluster, row.build());
    }

    private RelNode scan(TableScan scan) {
        List<String> name = scan.getTable().getQualifiedName();
        if (name.get(0).equals(StandardQuery.QUERIES)) {
            RelNode rows = kept.apply(name.get(1));
            return project(rows, builder.identityProjects(rows.getRowType()));
        }
        RelNode table = datasets.apply(name.get(1));
        HostExpressions expressions = new HostExpressions(builder, table);
        return project(table, Lists.transform(Algebra.columns(scan), column -> expressions.read(name.get(1), column)));
    }

    /** Columns go unnamed, because Calcite may use a name in Java code. */
    private static RelNode project(RelNode input, List<? extends RexNode> values) {
        return LogicalProject.create(input, List.of(), List.copyOf(values), (List<String>) null, Set.of());
    }
}
