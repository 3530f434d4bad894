package dev.daybook.planner.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.DaybookTypeSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitDef;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.calcite.util.Util;

/**
 * Builds logical nodes exactly as asked. Calcite's {@code RelBuilder} would also merge and simplify them, in ways that
 * move an expression out from behind its guard.
 */
public final class Algebra {
    private final Expressions expressions;
    private final RelOptCluster cluster;
    private final RelTraitSet traits;

    public Algebra() {
        this(newCluster());
    }

    /** Builds in a host's cluster, whose type system must be as wide as {@link DaybookTypeSystem}. */
    public Algebra(RelOptCluster cluster) {
        DaybookTypeSystem.requireAsWide(cluster.getTypeFactory().getTypeSystem());
        this.cluster = cluster;
        expressions = new Expressions(cluster.getTypeFactory());
        traits = cluster.traitSetOf(Convention.NONE);
    }

    private static RelOptCluster newCluster() {
        HepPlanner planner = new HepPlanner(HepProgram.builder().build()) {
            @Override
            public RelTraitSet emptyTraitSet() {
                return super.emptyTraitSet().plus(Convention.NONE);
            }

            @Override
            @SuppressWarnings("rawtypes") // Calcite's signature
            public List<RelTraitDef> getRelTraitDefs() {
                return List.of(ConventionTraitDef.INSTANCE);
            }
        };
        return RelOptCluster.create(planner, new RexBuilder(CalciteTypes.newFactory()));
    }

    public RelOptCluster cluster() {
        return cluster;
    }

    public Expressions expressions() {
        return expressions;
    }

    public static List<Column> columns(RelNode node) {
        return CalciteTypes.columns(node.getRowType());
    }

    /** A reference to one of a node's columns. */
    public static RexNode field(RelNode node, int index) {
        return RexInputRef.of(index, node.getRowType());
    }

    public DatasetScan scan(SourceTable table, Site site) {
        List<Integer> all = ImmutableIntList.identity(table.columns().size());
        return scan(new DatasetScan.Request(table, site, all, expressions.bool(true)));
    }

    public DatasetScan scan(DatasetScan.Request request) {
        return new DatasetScan(cluster, traits, request);
    }

    public SharedRef sharedRef(int sharedId, RelDataType rowType) {
        return new SharedRef(cluster, traits, sharedId, rowType);
    }

    public RelNode empty(RelDataType rowType) {
        return new LogicalValues(cluster, traits, rowType, ImmutableList.of());
    }

    /** The input itself if the condition is always true. */
    public RelNode filter(RelNode input, RexNode condition) {
        return condition.isAlwaysTrue()
                ? input
                : new LogicalFilter(cluster, traits, input, condition, ImmutableSet.of());
    }

    public RelNode filter(RelNode input, List<RexNode> terms) {
        return filter(input, expressions.and(terms));
    }

    public RelNode project(RelNode input, List<RexNode> values, List<String> names) {
        RelDataType rowType = cluster.getTypeFactory()
                .createStructType(values.stream().map(RexNode::getType).toList(), names);
        return Util.isDistinct(names)
                ? new LogicalProject(cluster, traits, List.of(), input, values, rowType, Set.of())
                : new AlikeNamedProject(traits, input, values, rowType);
    }

    /** Only the given columns; the input itself if that is all of them. */
    public RelNode narrow(RelNode input, ImmutableBitSet kept) {
        return kept.cardinality() == input.getRowType().getFieldCount() ? input : pick(input, kept.asList());
    }

    /** All rows of the first input, then of the second, and so on. */
    public RelNode union(List<RelNode> inputs) {
        return inputs.size() == 1 ? inputs.get(0) : new LogicalUnion(cluster, traits, inputs, true);
    }

    public Lookup lookup(RelNode left, RelNode right, Lookup.Match match) {
        return new Lookup(traits, left, right, match);
    }

    public Allocation allocate(RelNode left, RelNode right, Allocation.Shares shares) {
        return new Allocation(traits, left, right, shares);
    }

    public RelNode aggregate(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
        return new LogicalAggregate(cluster, traits, List.of(), input, keys, null, calls);
    }

    /** A call on the given input columns, of which there are none for {@code COUNT(*)}. */
    public AggregateCall aggregateCall(
            AggregateFunction function, boolean distinct, List<Integer> arguments, Column result, Site site) {
        RelDataType type = CalciteTypes.toCalcite(cluster.getTypeFactory(), result.type());
        return AggregateCall.create(
                SqlParserPos.ZERO,
                new AggregateOperator(function, site, type),
                distinct,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                type,
                result.name());
    }

    /** A stable sort: rows with equal keys keep their order. */
    public RelNode sort(RelNode input, List<RelFieldCollation> keys) {
        return keys.isEmpty() ? input : LogicalSort.create(input, RelCollations.of(keys), null, null);
    }

    public RelNode number(RelNode input) {
        return new Numbering(traits, input);
    }

    /** The given columns, in the given order. */
    public RelNode pick(RelNode input, List<Integer> positions) {
        return project(
                input,
                positions.stream().map(position -> field(input, position)).toList(),
                positions.stream().map(input.getRowType().getFieldNames()::get).toList());
    }

    /** All columns and one more. */
    public RelNode extend(RelNode input, RexNode value, String name) {
        List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
        List<RexNode> values = new ArrayList<>();
        names.forEach(each -> values.add(field(input, values.size())));
        names.add(name);
        values.add(value);
        return project(input, values, names);
    }

    /** Constant rows, whose literals have the columns' types. */
    public RelNode literals(List<Column> columns, List<List<RexLiteral>> rows) {
        return new LogicalValues(
                cluster,
                traits,
                CalciteTypes.rowType(cluster.getTypeFactory(), columns),
                rows.stream().map(ImmutableList::copyOf).collect(ImmutableList.toImmutableList()));
    }

    public Joining join(RelNode left, RelNode right, Joining.Match match) {
        return new Joining(traits, left, right, match);
    }

    public Joining join(RelNode left, RelNode right, Joining.Kind kind, RexNode condition, Site site) {
        return join(left, right, new Joining.Match(kind, condition, expressions.bool(true), site));
    }

    /** With no LIMIT, the fetch is {@link Limit#ALL}. */
    public RelNode limit(RelNode input, long offset, long fetch) {
        if (fetch == 0) {
            return empty(input.getRowType());
        }
        return offset == 0 && fetch == Limit.ALL ? input : new Limit(traits, input, offset, fetch);
    }

    /** {@link WindowColumns} builds these from expressions. */
    public RelNode window(RelNode input, Windowing.Window window, List<WindowCall> calls) {
        return calls.isEmpty() ? input : new Windowing(traits, input, window, calls);
    }

    /**
     * The groups of each set of keys. The columns are all of the keys, NULL where a set lacks one, then the calls, and
     * last the set's position in the list. As in any aggregate, a call's FILTER is a CASE around its argument.
     */
    public RelNode groupingSets(
            RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls, Site site) {
        return new GroupingSets(this, keys, sets, site).aggregate(input, calls);
    }

    /** {@code GROUPING} of some input columns, given the last column of {@link #groupingSets}. */
    public RexNode grouping(RexNode set, List<ImmutableBitSet> sets, List<Integer> arguments, Site site) {
        return new GroupingSets(this, ImmutableBitSet.union(sets), sets, site).grouping(set, arguments);
    }

    /** The inputs have columns of the same types, and NULLs are equal. The rows come in no particular order. */
    public RelNode intersect(RelNode left, RelNode right, boolean all, Site site) {
        return new SetOperations(this, site).compare(left, right, all, true);
    }

    /** On the same terms as {@link #intersect}. */
    public RelNode except(RelNode left, RelNode right, boolean all, Site site) {
        return new SetOperations(this, site).compare(left, right, all, false);
    }
}
