package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Variance and standard deviation, from sums that are exact, so that nothing cancels out. */
final class Spread {
    static final Set<String> NAMES = Set.of("VARIANCE", "VAR_SAMP", "VAR_POP", "STDDEV", "STDDEV_SAMP", "STDDEV_POP");

    /** Any finer, and a square would be rounded. */
    private static final int FINEST_SCALE = ColumnType.QUOTIENT_SCALE / 2;

    private final Expressions expressions;
    private final AggregateSink sink;
    private final Site site;

    Spread(Expressions expressions, AggregateSink sink, Site site) {
        this.expressions = expressions;
        this.sink = sink;
        this.site = site;
    }

    RexNode call(String name, boolean distinct, RexNode number) {
        ColumnType type = Expressions.typeOf(number);
        if (distinct) {
            throw TypingException.invalid("uses DISTINCT in " + name + ", which is not supported", "");
        }
        if (!type.isExact() || type.scale() > FINEST_SCALE) {
            throw TypingException.mismatch(
                    "gives " + type + " to " + name + ", which needs at most " + FINEST_SCALE + " decimal places",
                    "write CAST(... AS decimal)");
        }
        RexNode value = expressions.cast(number, ColumnType.decimal(ColumnType.MAX_PRECISION, type.scale()), site);
        RexNode count = expressions.cast(
                sink.add(AggregateFunction.COUNT, false, value, site),
                ColumnType.decimal(ColumnType.INTEGER.integerDigits(), 0),
                site);
        RexNode sum = sink.add(AggregateFunction.SUM, false, value, site);
        RexNode squares = sink.add(AggregateFunction.SUM, false, apply(Builtin.MULTIPLY, value, value), site);
        RexNode freedom = name.endsWith("_POP")
                ? count
                : apply(Builtin.SUBTRACT, count, expressions.literal(1L, ColumnType.INTEGER));
        RexNode deviations =
                apply(Builtin.SUBTRACT, apply(Builtin.MULTIPLY, count, squares), apply(Builtin.MULTIPLY, sum, sum));
        RexNode divisor = expressions.nullIf(
                apply(Builtin.MULTIPLY, count, freedom), expressions.literal(0L, ColumnType.INTEGER));
        if (name.startsWith("VAR")) {
            return apply(Builtin.DIVIDE, deviations, divisor);
        }
        RexNode variance = apply(Builtin.DIVIDE, expressions.cast(deviations, ColumnType.DOUBLE, site), divisor);
        return LibraryFunction.named("SQRT").orElseThrow().call(expressions, site, List.of(variance));
    }

    private RexNode apply(Builtin operator, RexNode left, RexNode right) {
        return expressions.apply(operator, site, List.of(left, right));
    }
}
