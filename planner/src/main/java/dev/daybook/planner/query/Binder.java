package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Rebuilds a resolved query through {@link Algebra}, from its tables upwards, giving each value its type. */
final class Binder {
    private final Binding binding;
    private final Algebra algebra;
    private final Expressions expressions;

    Binder(Binding binding) {
        this.binding = binding;
        this.algebra = binding.algebra();
        this.expressions = binding.expressions();
    }

    Bound bind(RelNode resolved) {
        if (resolved instanceof TableScan scan) {
            return Bound.of(binding.tables()
                    .rows(scan.getTable()
                            .unwrapOrThrow(QuerySchema.Untyped.class)
                            .name()));
        } else if (resolved instanceof LogicalValues) {
            // The one row of a SELECT with no FROM.
            return new Bound(algebra.literals(List.of(), List.of(List.of())), List.of(expressions.untypedNull()));
        } else if (resolved instanceof Filter filter) {
            return filter(filter);
        } else if (resolved instanceof Project project) {
            Bound pending = pending(project);
            return Bound.computing(
                    algebra,
                    pending.node(),
                    pending.values(),
                    project.getRowType().getFieldNames());
        } else if (resolved instanceof Join join) {
            return join(join);
        } else if (resolved instanceof Aggregate aggregate) {
            return new AggregateBinder(binding, aggregate, pending(aggregate.getInput())).bind();
        } else if (resolved instanceof Sort sort) {
            return sort(sort);
        } else if (resolved instanceof SetOp operation) {
            return new SetBinder(binding, this).bind(operation);
        }
        throw binding.invalid("needs " + resolved.getRelTypeName() + ", which is not supported", "");
    }

    /** Values that may still have to be computed, so that an aggregate's FILTER can guard its argument. */
    private Bound pending(RelNode resolved) {
        return resolved instanceof Project project
                ? new ValueBinder(binding, bind(project.getInput())).selectList(project.getProjects())
                : bind(resolved);
    }

    private Bound filter(Filter filter) {
        Meaning mark = Deferred.meaningOf(filter.getCondition());
        if (mark instanceof Meaning.Recursive query) {
            return new RecursionBinder(binding, this).bind(query, (Union) filter.getInput());
        } else if (mark instanceof Meaning.Previous previous) {
            return requireNonNull(binding.previousRounds().get(previous.query()));
        }
        Bound input = bind(filter.getInput());
        return mark instanceof Sampling sampling ? sampling.bind(input, binding) : filter(input, filter.getCondition());
    }

    private Bound filter(Bound input, RexNode condition) {
        ValueBinder values = new ValueBinder(binding, input);
        List<RexNode> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode term : values.plainTerms(condition)) {
            (Failures.canFail(term) ? late : early).add(term);
        }
        // Subqueries are then computed for the rows that are left, and not for a whole cross product.
        ValueBinder rest = new ValueBinder(binding, input.withNode(algebra.filter(input.node(), early)));
        late.addAll(rest.termsWithSubqueries(condition));
        boolean keepsNothing = Stream.concat(early.stream(), late.stream()).anyMatch(Terms::isNeverTrue);
        return input.withNode(
                keepsNothing ? algebra.empty(input.node().getRowType()) : algebra.filter(rest.rows(), late));
    }

    private Bound join(Join join) {
        Joining.Kind kind = Joining.Kind.valueOf(join.getJoinType().name());
        if (join.getRight() instanceof Filter query
                && Deferred.meaningOf(query.getCondition()) instanceof Meaning.Lateral lateral) {
            return lateral(bind(join.getLeft()), query.getInput(), lateral, kind, join.getCondition());
        } else if (Deferred.meaningOf(join.getCondition()) instanceof Meaning.Closest closest) {
            return asOf(
                    bind(join.getLeft()).stored(algebra),
                    bind(join.getRight()).stored(algebra),
                    closest,
                    kind,
                    Terms.operands(join.getCondition()));
        }
        Bound left = kind.keepsUnmatchedRight() ? bind(join.getLeft()).stored(algebra) : bind(join.getLeft());
        Bound right = kind.keepsUnmatchedLeft() ? bind(join.getRight()).stored(algebra) : bind(join.getRight());
        if (kind == Joining.Kind.INNER) {
            return filter(pairs(left, right), join.getCondition());
        }
        int leftCount = left.values().size();
        ValueBinder onLeft = new ValueBinder(binding, left);
        ValueBinder onRight = new ValueBinder(binding, right);
        Map<RexNode, RexNode> subqueries = new HashMap<>();
        Map<RexNode, RexNode> rightSubqueries = new HashMap<>();
        for (RexNode subquery : ValueBinder.subqueriesIn(List.of(join.getCondition()))) {
            ImmutableBitSet read = Terms.columnsOf(subquery);
            if (read.length() <= leftCount) {
                subqueries.put(subquery, onLeft.value(subquery));
            } else if (read.nextSetBit(0) >= leftCount) {
                rightSubqueries.put(subquery, onRight.value(RexUtil.shift(subquery, -leftCount)));
            } else {
                throw binding.invalid(
                        "has a subquery on both tables in the ON of an outer join, which is not supported", "");
            }
        }
        Bound pairs = pairs(left.withNode(onLeft.rows()), right.withNode(onRight.rows()));
        Rewriter shift = Rewriter.moving(
                expressions, column -> column + onLeft.rows().getRowType().getFieldCount());
        rightSubqueries.forEach((subquery, value) -> subqueries.put(subquery, shift.apply(value)));
        RexNode condition = new ValueBinder(binding, pairs, subqueries).condition(join.getCondition());
        return pairs.withNode(algebra.join(onLeft.rows(), onRight.rows(), kind, condition, binding.site()));
    }

    private Bound lateral(Bound left, RelNode query, Meaning.Lateral lateral, Joining.Kind kind, RexNode condition) {
        if (kind.keepsUnmatchedRight()) {
            throw binding.invalid("has a RIGHT or FULL join to a LATERAL query that uses the other table", "");
        }
        List<RexNode> arguments = lateral.arguments().stream()
                .map(new ValueBinder(binding, left)::value)
                .toList();
        Subquery right = new Subquery(binding, query, arguments, left.node(), false);
        if (kind == Joining.Kind.INNER) {
            return filter(right.innerJoin(left), condition);
        }
        checkNoSubquery(List.of(condition), "a LEFT JOIN LATERAL");
        return right.leftJoin(left, pairs -> new ValueBinder(binding, pairs).condition(condition));
    }

    private Bound asOf(Bound left, Bound right, Meaning.Closest closest, Joining.Kind kind, List<RexNode> operands) {
        checkNoSubquery(operands, "an ASOF join");
        Bound pairs = pairs(left, right);
        ValueBinder values = new ValueBinder(binding, pairs);
        return pairs.withNode(binding.at(
                closest.position(),
                () -> new AsOfJoin(binding, left, right)
                        .join(
                                kind,
                                closest.comparison(),
                                values.value(operands.get(0)),
                                values.value(operands.get(1)),
                                values.condition(operands.get(2)))));
    }

    private void checkNoSubquery(List<RexNode> conditions, String join) {
        if (!ValueBinder.subqueriesIn(conditions).isEmpty()) {
            throw binding.invalid("has a subquery in the condition of " + join + ", which is not supported", "");
        }
    }

    private Bound pairs(Bound left, Bound right) {
        List<RexNode> values = new ArrayList<>(left.values());
        values.addAll(
                Rewriter.moving(expressions, column -> column + left.width()).apply(right.values()));
        return new Bound(
                algebra.join(left.node(), right.node(), Joining.Kind.INNER, expressions.bool(true), binding.site()),
                values);
    }

    private Bound sort(Sort sort) {
        Bound input = bind(sort.getInput());
        Map<Integer, RelFieldCollation> keys = new LinkedHashMap<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            if (binding.usable(input.values().get(key.getFieldIndex()), input.node()) instanceof RexInputRef column) {
                keys.putIfAbsent(column.getIndex(), key.withFieldIndex(column.getIndex()));
            }
        }
        return input.withNode(algebra.limit(
                algebra.sort(input.node(), List.copyOf(keys.values())),
                rowCount(sort.offset, 0, input),
                rowCount(sort.fetch, Limit.ALL, input)));
    }

    private long rowCount(@Nullable RexNode written, long otherwise, Bound input) {
        if (written == null) {
            return otherwise;
        }
        binding.parameters().expect(written, ColumnType.INTEGER);
        Object count = Literals.constant(new ValueBinder(binding, input).value(written));
        if (count == null) {
            return otherwise;
        }
        if (!(count instanceof Number) || !Values.format(count).matches("\\d+(\\.0*)?")) {
            throw binding.invalid(
                    "uses " + Values.quote(count) + " as a number of rows",
                    "LIMIT and OFFSET take a whole number, 0 or more");
        }
        return Values.toDecimal(count).min(BigDecimal.valueOf(Limit.ALL)).longValue();
    }
}
