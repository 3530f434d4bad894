package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Aggregates;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** ARG_MAX, ARG_MIN or MODE: a window ranks each group's rows, and MAX picks the value of the first. */
record Extreme(String name, boolean descending) implements DeferredAggregate.Total {
    private static final Set<String> NAMES = Set.of("MODE", "ARG_MAX", "MAX_BY", "ARG_MIN", "MIN_BY");

    /** Empty for any other function. The operands are the filter, the value and, except for MODE, what ranks it. */
    static Optional<OrderedCall.Read> read(OrderedCall call, SqlText text) {
        if (!NAMES.contains(call.name())) {
            return Optional.empty();
        }
        boolean isMode = call.name().equals("MODE");
        List<SqlNode> operands = new ArrayList<>(List.of(call.filter()));
        operands.addAll(call.arguments());
        operands.addAll(call.keys());
        if (call.distinct()
                || operands.size() != (isMode ? 2 : 3)
                || (!isMode && !call.keys().isEmpty())) {
            throw text.invalid(
                    call.written(),
                    "calls " + call.name() + " wrongly",
                    isMode ? "write MODE(amount)" : "write " + call.name() + "(balance, posted)");
        }
        boolean descending =
                call.name().contains("MAX") || call.directions().stream().anyMatch(OrderedCall.Direction::descending);
        return Optional.of(new OrderedCall.Read(new Extreme(call.name(), descending), operands));
    }

    @Override
    public RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode value = binding.call("CASE", operands.get(0), operands.get(1), expressions.untypedNull());
        RexNode rank =
                binding.call("CASE", expressions.isNotNull(value), Util.last(operands), expressions.untypedNull());
        List<Over.Key> order = new ArrayList<>(List.of(new Over.Key(rank, descending, false)));
        if (name.equals("MODE")) {
            order.add(0, new Over.Key(groups.frequency(value), true, false));
        }
        RexNode place = groups.withinGroup(order).function("ROW_NUMBER", false, List.of());
        RexNode isFirst = binding.call("=", place, expressions.literal(1L, ColumnType.INTEGER));
        return new Aggregates(expressions, groups, binding.site())
                .call("MAX", false, value, expressions.and(List.of(isFirst, expressions.isNotNull(rank))));
    }
}
