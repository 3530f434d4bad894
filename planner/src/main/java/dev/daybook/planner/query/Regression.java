package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Aggregates;
import dev.daybook.planner.dialect.Spread;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** CORR, COVAR_* and REGR_*, from exact sums over the rows that have both values. */
record Regression(String name) implements DeferredAggregate.Total {
    private static final Set<String> NAMES = Set.of(
            "CORR",
            "COVAR_POP",
            "COVAR_SAMP",
            "REGR_COUNT",
            "REGR_AVGX",
            "REGR_AVGY",
            "REGR_SXX",
            "REGR_SYY",
            "REGR_SXY",
            "REGR_SLOPE",
            "REGR_INTERCEPT",
            "REGR_R2");

    /** Empty for any other function. The operands are y, x and the filter. */
    static Optional<OrderedCall.Read> read(OrderedCall call, SqlText text) {
        if (!NAMES.contains(call.name())) {
            return Optional.empty();
        }
        if (call.distinct() || call.arguments().size() != 2 || !call.keys().isEmpty()) {
            throw text.invalid(call.written(), "calls " + call.name() + " wrongly", "write " + call.name() + "(y, x)");
        }
        return Optional.of(new OrderedCall.Read(
                new Regression(call.name()),
                List.of(call.arguments().get(0), call.arguments().get(1), call.filter())));
    }

    @Override
    public RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode isPair = expressions.and(List.of(
                operands.get(2), expressions.isNotNull(operands.get(0)), expressions.isNotNull(operands.get(1))));
        Aggregates totals = new Aggregates(expressions, groups, binding.site());
        if (name.equals("REGR_COUNT")) {
            return totals.call("COUNT", false, operands.get(0), isPair);
        }
        Spread sums = new Spread(expressions, groups, binding.site());
        RexNode y = sums.term(name, binding.call("CASE", isPair, operands.get(0), expressions.untypedNull()));
        RexNode x = sums.term(name, binding.call("CASE", isPair, operands.get(1), expressions.untypedNull()));
        return switch (name) {
            case "REGR_AVGX" -> totals.call("AVG", false, x, expressions.bool(true));
            case "REGR_AVGY" -> totals.call("AVG", false, y, expressions.bool(true));
            case "COVAR_POP", "COVAR_SAMP" -> sums.quotient(sums.deviations(x, y), sums.divisor(name, x));
            case "REGR_SXX" -> sums.quotient(sums.deviations(x, x), sums.count(x));
            case "REGR_SYY" -> sums.quotient(sums.deviations(y, y), sums.count(x));
            case "REGR_SXY" -> sums.quotient(sums.deviations(x, y), sums.count(x));
            case "REGR_SLOPE" -> sums.quotient(sums.deviations(x, y), sums.deviations(x, x));
            case "REGR_INTERCEPT" ->
                sums.quotient(
                        binding.call(
                                "-",
                                binding.call("*", sums.sum(y), sums.products(x, x)),
                                binding.call("*", sums.sum(x), sums.products(x, y))),
                        sums.deviations(x, x));
            default -> correlation(sums, y, x, binding);
        };
    }

    private RexNode correlation(Spread sums, RexNode y, RexNode x, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode ofX = expressions.cast(sums.deviations(x, x), ColumnType.DOUBLE, binding.site());
        RexNode ofY = sums.deviations(y, y);
        RexNode correlation = sums.quotient(sums.deviations(x, y), binding.call("SQRT", binding.call("*", ofX, ofY)));
        if (name.equals("CORR")) {
            return correlation;
        }
        RexNode zero = expressions.literal(0L, ColumnType.INTEGER);
        RexNode isLevel = expressions.and(List.of(binding.call("=", ofY, zero), binding.call("<>", ofX, zero)));
        return binding.call(
                "CASE",
                isLevel,
                expressions.literal(1.0, ColumnType.DOUBLE),
                binding.call("*", correlation, correlation));
    }
}
