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

/** Variance, standard deviation and their parts, from sums that are exact, so that nothing cancels out. */
public final class Spread {
    static final Set<String> NAMES = Set.of("VARIANCE", "VAR_SAMP", "VAR_POP", "STDDEV", "STDDEV_SAMP", "STDDEV_POP");

    /** Any finer, and a square would be rounded. */
    private static final int FINEST_SCALE = ColumnType.QUOTIENT_SCALE / 2;

    private final Expressions expressions;
    private final AggregateSink sink;
    private final Site site;

    public Spread(Expressions expressions, AggregateSink sink, Site site) {
        this.expressions = expressions;
        this.sink = sink;
        this.site = site;
    }

    RexNode call(String name, boolean distinct, RexNode number) {
        if (distinct) {
            throw TypingException.invalid("uses DISTINCT in " + name + ", which is not supported", "");
        }
        RexNode value = term(name, number);
        RexNode deviations = deviations(value, value);
        if (name.startsWith("VAR")) {
            return quotient(deviations, divisor(name, value));
        }
        RexNode variance = quotient(expressions.cast(deviations, ColumnType.DOUBLE, site), divisor(name, value));
        return LibraryFunction.named("SQRT").orElseThrow().call(expressions, site, List.of(variance));
    }

    /** An aggregate's argument, as the other methods take it. */
    public RexNode term(String name, RexNode number) {
        ColumnType type = Expressions.typeOf(number);
        if (!type.isExact() || type.scale() > FINEST_SCALE) {
            throw TypingException.mismatch(
                    "gives " + type + " to " + name + ", which needs at most " + FINEST_SCALE + " decimal places",
                    "write CAST(... AS decimal)");
        }
        return expressions.cast(number, ColumnType.decimal(ColumnType.MAX_PRECISION, type.scale()), site);
    }

    public RexNode count(RexNode value) {
        return expressions.cast(
                sink.add(AggregateFunction.COUNT, false, value, site),
                ColumnType.decimal(ColumnType.INTEGER.integerDigits(), 0),
                site);
    }

    public RexNode sum(RexNode value) {
        return sink.add(AggregateFunction.SUM, false, value, site);
    }

    public RexNode products(RexNode x, RexNode y) {
        return sum(apply(Builtin.MULTIPLY, x, y));
    }

    /** The sum of the products of two values' deviations from their means, times the count. */
    public RexNode deviations(RexNode x, RexNode y) {
        return apply(
                Builtin.SUBTRACT,
                apply(Builtin.MULTIPLY, count(x), products(x, y)),
                apply(Builtin.MULTIPLY, sum(x), sum(y)));
    }

    /** What turns {@link #deviations} into the variance of a population or of a sample, as the aggregate's name says. */
    public RexNode divisor(String name, RexNode value) {
        RexNode count = count(value);
        RexNode one = expressions.literal(1L, ColumnType.INTEGER);
        return apply(Builtin.MULTIPLY, count, name.endsWith("_POP") ? count : apply(Builtin.SUBTRACT, count, one));
    }

    /** NULL where the divisor is zero. */
    public RexNode quotient(RexNode dividend, RexNode divisor) {
        return apply(
                Builtin.DIVIDE, dividend, expressions.nullIf(divisor, expressions.literal(0L, ColumnType.INTEGER)));
    }

    private RexNode apply(Builtin operator, RexNode left, RexNode right) {
        return expressions.apply(operator, site, List.of(left, right));
    }
}
