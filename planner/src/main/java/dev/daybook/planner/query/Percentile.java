package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Aggregates;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** MEDIAN, PERCENTILE_CONT or PERCENTILE_DISC, computed exactly: a window numbers each group's values, and MAX picks from them. */
record Percentile(boolean interpolates, boolean descending) implements DeferredAggregate.Total {
    private static final Set<String> NAMES = Set.of("MEDIAN", "PERCENTILE_CONT", "PERCENTILE_DISC");

    /** Empty for any other function. The operands are the value, the fraction and the filter. */
    static Optional<OrderedCall.Read> read(OrderedCall call, SqlText text) {
        String name = call.name();
        if (!NAMES.contains(name)) {
            return Optional.empty();
        }
        boolean isMedian = name.equals("MEDIAN");
        if (call.arguments().size() != 1 || call.distinct() || call.keys().size() != (isMedian ? 0 : 1)) {
            throw text.invalid(
                    call.written(),
                    "calls " + name + " wrongly",
                    isMedian ? "write MEDIAN(amount)" : "write " + name + "(0.9) WITHIN GROUP (ORDER BY amount)");
        }
        SqlNode argument = call.arguments().get(0);
        return Optional.of(new OrderedCall.Read(
                new Percentile(
                        !name.endsWith("DISC"),
                        !isMedian && call.directions().get(0).descending()),
                isMedian
                        ? List.of(
                                argument,
                                SqlLiteral.createExactNumeric("0.5", argument.getParserPosition()),
                                call.filter())
                        : List.of(call.keys().get(0), argument, call.filter())));
    }

    @Override
    public RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode fraction = operands.get(1);
        if (!(Literals.constant(fraction) instanceof Number share)
                || !(share.doubleValue() >= 0 && share.doubleValue() <= 1)) {
            throw TypingException.invalid("needs a constant from 0 to 1 as the fraction of a percentile", "");
        }
        RexNode value = binding.call("CASE", operands.get(2), operands.get(0), expressions.untypedNull());
        RexNode place = groups.withinGroup(List.of(new Over.Key(value, descending, false)))
                .function("ROW_NUMBER", false, List.of());
        RexNode count = groups.withinGroup(List.of()).aggregate("COUNT", false, value, expressions.bool(true));
        RexNode one = expressions.literal(1L, ColumnType.INTEGER);
        Aggregates totals = new Aggregates(expressions, groups, binding.site());
        UnaryOperator<RexNode> valueAt = wanted -> totals.call("MAX", false, value, binding.call("=", place, wanted));
        if (!interpolates) {
            return valueAt.apply(
                    binding.call("GREATEST", one, binding.call("CEIL", binding.call("*", fraction, count))));
        }
        if (!Expressions.typeOf(value).isNumeric()) {
            throw TypingException.mismatch(
                    "takes a median or percentile of " + Expressions.typeOf(value) + ", which is not a number",
                    "PERCENTILE_DISC takes any type");
        }
        RexNode exact = binding.call("+", one, binding.call("*", fraction, binding.call("-", count, one)));
        RexNode below = binding.call("FLOOR", exact);
        RexNode low = valueAt.apply(below);
        RexNode step = binding.call("-", valueAt.apply(binding.call("CEIL", exact)), low);
        RexNode part = totals.call("MAX", false, binding.call("-", exact, below), expressions.bool(true));
        return binding.call("+", low, binding.call("*", step, part));
    }
}
