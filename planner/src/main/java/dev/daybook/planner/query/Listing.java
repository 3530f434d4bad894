package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** STRING_AGG or LISTAGG: a window numbers each group's texts, and the aggregate strings them together in that order. */
record Listing(boolean distinct, List<OrderedCall.Direction> directions) implements DeferredAggregate.Total {
    private static final int FIRST_KEY = 3;

    /** Empty for any other function. The operands are the text, the separator, the filter and the keys of the order. */
    static Optional<OrderedCall.Read> read(OrderedCall call, SqlText text) {
        if (!call.name().equals("STRING_AGG") && !call.name().equals("LISTAGG")) {
            return Optional.empty();
        }
        List<SqlNode> operands = new ArrayList<>(call.arguments());
        if (operands.size() == 1) {
            operands.add(SqlLiteral.createCharString(",", call.written().getParserPosition()));
        }
        if (operands.size() != 2) {
            throw text.invalid(
                    call.written(), "calls " + call.name() + " wrongly", "write STRING_AGG(name, ', ' ORDER BY name)");
        }
        operands.add(call.filter());
        operands.addAll(call.keys());
        return Optional.of(new OrderedCall.Read(new Listing(call.distinct(), call.directions()), operands));
    }

    @Override
    public RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode written = operands.get(0);
        if (!(Literals.constant(operands.get(1)) instanceof String)) {
            throw TypingException.invalid("needs a constant text as the separator of a list", "");
        }
        if (distinct && !operands.subList(FIRST_KEY, operands.size()).stream().allMatch(written::equals)) {
            throw TypingException.invalid("orders a DISTINCT list by something other than its values", "");
        }
        RexNode value = binding.call("CASE", operands.get(2), written, expressions.untypedNull());
        List<Over.Key> order = new ArrayList<>(List.of(new Over.Key(expressions.isNull(value), false, false)));
        for (int key = 0; key < directions.size(); key++) {
            order.add(new Over.Key(
                    operands.get(FIRST_KEY + key),
                    directions.get(key).descending(),
                    directions.get(key).nullsFirst()));
        }
        if (distinct) {
            order.add(new Over.Key(value, false, false));
        }
        RexNode place = groups.withinGroup(order).function(distinct ? "DENSE_RANK" : "ROW_NUMBER", false, List.of());
        RexNode isFirst = binding.call("=", place, expressions.literal(1L, ColumnType.INTEGER));
        RexNode separator = binding.call("CASE", isFirst, expressions.literal("", ColumnType.STRING), operands.get(1));
        RexNode numbered = binding.call("||", place, expressions.literal(" ", ColumnType.STRING), separator, value);
        return groups.add(AggregateFunction.LISTAGG, distinct, numbered, binding.site());
    }
}
