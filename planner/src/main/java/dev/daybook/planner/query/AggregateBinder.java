package dev.daybook.planner.query;

import com.google.common.base.Ascii;
import dev.daybook.planner.dialect.AggregateSink;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.dialect.Windows;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Binds one GROUP BY, or DISTINCT: a projection of keys and arguments, the aggregate, and what is computed from it. */
final class AggregateBinder implements AggregateSink {
    private final Binding binding;
    private final Algebra algebra;
    private final Aggregate resolved;
    private final List<RexNode> inputs = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<List<Object>, RexNode> results = new HashMap<>();

    private Bound input;
    private WindowColumns windows;

    /** The input's values need not be columns yet. */
    AggregateBinder(Binding binding, Aggregate resolved, Bound input) {
        this.input = input;
        this.windows = new WindowColumns(binding.algebra(), input.width());
        this.binding = binding;
        this.algebra = binding.algebra();
        this.resolved = resolved;
    }

    Bound bind() {
        ImmutableBitSet written = resolved.getGroupSet();
        written.forEach(key -> inputs.add(binding.usable(input.values().get(key), input.node())));
        Map<AggregateCall, RexNode> totals = new HashMap<>();
        for (AggregateCall call : resolved.getAggCallList()) {
            if (call.getAggregation() instanceof DeferredAggregate aggregate) {
                List<RexNode> holes = call.getArgList().stream()
                        .map(argument -> binding.usable(input.values().get(argument), input.node()))
                        .toList();
                totals.put(
                        call,
                        binding.at(
                                call.getParserPosition(),
                                () -> aggregate.total().bind(holes, this, binding)));
            }
        }
        ImmutableBitSet keys = ImmutableBitSet.range(written.cardinality());
        List<ImmutableBitSet> sets = resolved.getGroupSets().stream()
                .map(set -> ImmutableBitSet.of(
                        set.asList().stream().map(written::indexOf).toList()))
                .toList();
        RelNode rows = Bound.project(algebra, windows.attach(input.node()), inputs);
        boolean plain = sets.equals(List.of(keys));
        RelNode groups = plain
                ? algebra.aggregate(rows, keys, calls)
                : algebra.groupingSets(rows, keys, sets, calls, binding.site());
        List<RexNode> columns = Bound.fields(groups);
        List<RexNode> values = new ArrayList<>(columns.subList(0, keys.cardinality()));
        for (AggregateCall call : resolved.getAggCallList()) {
            RexNode total = totals.get(call);
            values.add(
                    total != null
                            ? total
                            : algebra.grouping(
                                    plain ? binding.expressions().literal(0L, ColumnType.INTEGER) : Util.last(columns),
                                    sets,
                                    call.getArgList().stream()
                                            .map(written::indexOf)
                                            .toList(),
                                    binding.site()));
        }
        return Bound.computing(algebra, groups, values, Bound.namesOf(groups, values));
    }

    /** For an aggregate whose arguments depend on the other rows of their group. */
    Windows withinGroup(List<Over.Key> order) {
        return binding.windows(windows, keys(), order);
    }

    /** How often a row's value occurs in its group. Later windows may use the result. */
    RexNode frequency(RexNode value) {
        List<RexNode> partition = new ArrayList<>(keys());
        partition.add(value);
        RexNode count = binding.windows(windows, partition, List.of())
                .aggregate("COUNT", false, value, binding.expressions().bool(true));
        input = input.withNode(windows.attach(input.node()));
        windows = new WindowColumns(algebra, input.width());
        return count;
    }

    private List<RexNode> keys() {
        if (resolved.getGroupType() != Aggregate.Group.SIMPLE) {
            throw TypingException.invalid(
                    "uses this aggregate with ROLLUP, CUBE or GROUPING SETS, which is not supported", "");
        }
        return List.copyOf(inputs.subList(0, resolved.getGroupCount()));
    }

    @Override
    public RexNode add(AggregateFunction function, boolean distinct, @Nullable RexNode argument, Site site) {
        if (argument != null && !inputs.contains(argument)) {
            inputs.add(argument);
        }
        List<Integer> arguments = argument == null ? List.of() : List.of(inputs.indexOf(argument));
        return results.computeIfAbsent(List.of(function, distinct, arguments), first -> {
            ColumnType type = function.resultType(argument == null ? null : Expressions.typeOf(argument));
            Column result = new Column("$" + Ascii.toLowerCase(function.name()) + calls.size(), type);
            calls.add(algebra.aggregateCall(function, distinct, arguments, result, site));
            return binding.expressions().ref(resolved.getGroupCount() + calls.size() - 1, type);
        });
    }
}
