package dev.daybook.planner.query;

import com.google.common.math.LongMath;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.plan.Recursion;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Uncorrelates any subquery by computing it for all of its arguments at once. The domain, the distinct values of the outer
 * columns, is joined in at the leaves, and each node above carries it in its last columns and keeps its values apart.
 */
final class DomainJoin {
    private final Binding binding;
    private final Algebra algebra;
    private final Expressions expressions;
    private final Correlation correlation;
    private final List<RexNode> placeholders;
    private final RelNode domain;
    private final int size;

    DomainJoin(Binding binding, Correlation correlation, RelNode outer, Map<RexNode, RexNode> outerColumns) {
        this.binding = binding;
        this.algebra = binding.algebra();
        this.expressions = binding.expressions();
        this.correlation = correlation;
        this.placeholders = List.copyOf(outerColumns.keySet());
        this.size = placeholders.size();
        this.domain = algebra.aggregate(
                Bound.project(algebra, outer, List.copyOf(outerColumns.values())),
                ImmutableBitSet.range(size),
                List.of());
    }

    /** The totals of a group that an outer join has made up: its counts are 0, not NULL. */
    static List<RexNode> withZeroCounts(Expressions expressions, Aggregate aggregate, List<RexNode> totals) {
        return IntStream.range(0, totals.size())
                .mapToObj(call -> ((AggregateOperator) aggregate
                                                .getAggCallList()
                                                .get(call)
                                                .getAggregation())
                                        .function()
                                == AggregateFunction.COUNT
                        ? expressions.coalesce(List.of(totals.get(call), expressions.literal(0L, ColumnType.INTEGER)))
                        : totals.get(call))
                .toList();
    }

    Uncorrelated uncorrelate(RelNode subquery) {
        RelNode rows = spread(subquery);
        return new Uncorrelated(rows, ownColumns(rows), same(domainOf(rows), placeholders), null);
    }

    /** The node's rows for each value of the domain. */
    private RelNode spread(RelNode node) {
        if (!correlation.occursIn(node)) {
            return algebra.join(node, domain, Joining.Kind.INNER, expressions.bool(true), binding.site());
        } else if (node instanceof Joining join) {
            return join(join);
        } else if (node instanceof Union) {
            List<RelNode> inputs = node.getInputs().stream().map(this::spread).toList();
            List<String> names = inputs.get(0).getRowType().getFieldNames();
            return algebra.union(inputs.stream()
                    .map(input -> Bound.project(algebra, input, Bound.fields(input), names))
                    .toList());
        } else if (node instanceof Limit limit) {
            return limit(limit);
        } else if (node instanceof Recursion) {
            throw binding.invalid(
                    "has a WITH RECURSIVE that uses a column of the query around it, which is not supported",
                    "carry that column through the rounds, and join on it");
        }
        RelNode input = spread(node.getInput(0));
        Rewriter resolve = resolving(ownColumns(input), domainOf(input));
        if (node instanceof Filter filter) {
            return algebra.filter(input, resolve.apply(filter.getCondition()));
        } else if (node instanceof Project project) {
            return project(input, resolve.apply(project.getProjects()), domainOf(input));
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(input, aggregate);
        } else if (node instanceof Windowing windowing) {
            Windowing.Window window = windowing.window();
            List<Integer> partition = new ArrayList<>(window.partition());
            partition.addAll(domainPositions(input).asList());
            RelNode computed =
                    algebra.window(input, new Windowing.Window(partition, window.order()), windowing.calls());
            return domainLast(computed, windowing.inputWidth());
        }
        return algebra.sort(input, ((Sort) node).getCollation().getFieldCollations());
    }

    private RelNode aggregate(RelNode input, Aggregate aggregate) {
        RelNode groups = algebra.aggregate(
                input, aggregate.getGroupSet().union(domainPositions(input)), aggregate.getAggCallList());
        if (aggregate.getGroupCount() > 0) {
            return domainLast(groups, aggregate.getGroupCount());
        }
        List<RexNode> columns = paired(domain, groups);
        List<RexNode> wanted = columns.subList(0, size);
        RexNode condition = expressions.and(same(wanted, columns.subList(size, 2 * size)));
        return project(
                algebra.join(domain, groups, Joining.Kind.LEFT, condition, binding.site()),
                withZeroCounts(expressions, aggregate, columns.subList(2 * size, columns.size())),
                wanted);
    }

    private RelNode limit(Limit limit) {
        Sort sort = limit.getInput() instanceof Sort below ? below : null;
        RelNode input = spread(sort == null ? limit.getInput() : sort.getInput());
        WindowColumns columns = new WindowColumns(algebra, input.getRowType().getFieldCount());
        List<Over.Key> order = (sort == null
                        ? List.<RelFieldCollation>of()
                        : sort.getCollation().getFieldCollations())
                .stream()
                        .map(key -> new Over.Key(
                                Algebra.field(input, key.getFieldIndex()),
                                key.getDirection().isDescending(),
                                key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                        .toList();
        RexNode place = binding.windows(columns, domainOf(input), order).function("ROW_NUMBER", false, List.of());
        RexNode within = expressions.and(List.of(
                expressions.compare(
                        SqlKind.GREATER_THAN, place, expressions.literal(limit.offset(), ColumnType.INTEGER)),
                expressions.compare(
                        SqlKind.LESS_THAN_OR_EQUAL,
                        place,
                        expressions.literal(
                                LongMath.saturatedAdd(limit.offset(), limit.fetch()), ColumnType.INTEGER))));
        return project(algebra.filter(columns.attach(input), within), ownColumns(input), domainOf(input));
    }

    private RelNode join(Joining join) {
        Joining.Match match = join.match();
        Joining.Kind kind = match.kind();
        boolean spreadsRight = kind.keepsUnmatchedRight() || correlation.occursIn(join.getRight());
        RelNode left = spread(join.getLeft());
        RelNode right = spreadsRight ? spread(join.getRight()) : join.getRight();
        List<RexNode> columns = paired(left, right);
        int leftWidth = join.leftWidth() + size;
        int rightEnd = columns.size() - (spreadsRight ? size : 0);
        List<RexNode> own = concat(ownColumns(left), columns.subList(leftWidth, rightEnd));
        List<RexNode> rightDomain = columns.subList(rightEnd, columns.size());
        Joining.Match resolved = match.rewritten(resolving(own, domainOf(left)));
        RexNode condition = expressions.and(concat(List.of(resolved.condition()), same(rightDomain, domainOf(left))));
        RelNode joined = algebra.join(left, right, resolved.withCondition(condition));
        if (!kind.yieldsRightColumns()) {
            return domainLast(joined, join.leftWidth());
        }
        return project(
                joined,
                own,
                kind.keepsUnmatchedRight()
                        ? IntStream.range(0, size)
                                .mapToObj(i -> expressions.coalesce(
                                        List.of(domainOf(left).get(i), rightDomain.get(i))))
                                .toList()
                        : domainOf(left));
    }

    private Rewriter resolving(List<RexNode> columns, List<RexNode> domainColumns) {
        return new Rewriter(
                expressions,
                node -> node instanceof RexInputRef column
                        ? columns.get(column.getIndex())
                        : (node instanceof RexDynamicParam && placeholders.contains(node))
                                ? domainColumns.get(placeholders.indexOf(node))
                                : null);
    }

    private List<RexNode> same(List<RexNode> these, List<RexNode> those) {
        return IntStream.range(0, these.size())
                .mapToObj(i -> expressions.isNotDistinct(these.get(i), those.get(i)))
                .toList();
    }

    private List<RexNode> paired(RelNode left, RelNode right) {
        int width = left.getRowType().getFieldCount();
        return concat(
                Bound.fields(left),
                Rewriter.moving(expressions, column -> width + column).apply(Bound.fields(right)));
    }

    /** Moves the domain's columns from a position to the end. */
    private RelNode domainLast(RelNode node, int position) {
        List<RexNode> columns = Bound.fields(node);
        return project(
                node,
                concat(columns.subList(0, position), columns.subList(position + size, columns.size())),
                columns.subList(position, position + size));
    }

    private RelNode project(RelNode input, List<RexNode> own, List<RexNode> domainColumns) {
        return Bound.project(algebra, input, concat(own, domainColumns));
    }

    private List<RexNode> ownColumns(RelNode spread) {
        return Bound.fields(spread).subList(0, spread.getRowType().getFieldCount() - size);
    }

    private List<RexNode> domainOf(RelNode spread) {
        return domainPositions(spread).asList().stream()
                .map(column -> Algebra.field(spread, column))
                .toList();
    }

    private ImmutableBitSet domainPositions(RelNode spread) {
        int width = spread.getRowType().getFieldCount();
        return ImmutableBitSet.range(width - size, width);
    }

    private static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
