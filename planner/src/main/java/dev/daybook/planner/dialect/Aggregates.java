package dev.daybook.planner.dialect;

import com.google.common.collect.Sets;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Writes the aggregates of the dialect in terms of the four that plans hold. */
public final class Aggregates {
    private static final Set<String> NAMES = Sets.union(
            Set.of(
                    "SUM",
                    "COUNT",
                    "AVG",
                    "MIN",
                    "MAX",
                    "MIN_AGG",
                    "MAX_AGG",
                    "BOOL_AND",
                    "BOOL_OR",
                    "EVERY",
                    "ANY_VALUE",
                    "APPROX_COUNT_DISTINCT"),
            Sets.union(Spread.NAMES, BitTotals.NAMES));

    private final Expressions expressions;
    private final AggregateSink sink;
    private final Site site;

    public Aggregates(Expressions expressions, AggregateSink sink, Site site) {
        this.expressions = expressions;
        this.sink = sink;
        this.site = site;
    }

    /** The name is in capitals. */
    public static boolean isAggregate(String name) {
        return NAMES.contains(name);
    }

    static Set<String> names() {
        return NAMES;
    }

    /** The aggregate of the rows that meet the filter. {@code COUNT(*)} is the count of any constant. */
    public RexNode call(String name, boolean distinct, RexNode written, RexNode filter) {
        RexNode checked = switch (name) {
            case "SUM", "AVG" -> number(name, written);
            case "BOOL_AND", "BOOL_OR", "EVERY" -> expressions.condition(written);
            default -> expressions.unify(List.of(written), site).get(0);
        };
        RexNode argument =
                expressions.caseWhen(filter, checked, expressions.literal(null, Expressions.typeOf(checked)));
        if (Spread.NAMES.contains(name)) {
            return new Spread(expressions, sink, site).call(name, distinct, argument);
        }
        if (BitTotals.NAMES.contains(name)) {
            return new BitTotals(expressions, sink, site).call(name, distinct, argument);
        }
        return switch (name) {
            case "APPROX_COUNT_DISTINCT" -> count(true, argument);
            case "SUM" -> sink.add(AggregateFunction.SUM, distinct, argument, site);
            case "COUNT" -> count(distinct, argument);
            case "AVG" -> {
                RexNode sum = sink.add(AggregateFunction.SUM, distinct, argument, site);
                yield expressions.apply(Builtin.DIVIDE, site, List.of(sum, count(distinct, argument)));
            }
            case "MIN", "MIN_AGG", "ANY_VALUE", "BOOL_AND", "EVERY" ->
                sink.add(AggregateFunction.MIN, false, argument, site);
            default -> sink.add(AggregateFunction.MAX, false, argument, site);
        };
    }

    private RexNode count(boolean distinct, RexNode argument) {
        boolean countsRows = !distinct && Literals.constant(argument) != null;
        return sink.add(AggregateFunction.COUNT, distinct, countsRows ? null : argument, site);
    }

    private RexNode number(String name, RexNode argument) {
        if (Literals.isUntyped(argument)) {
            return expressions.literal(null, ColumnType.INTEGER);
        }
        ColumnType type = Expressions.typeOf(argument);
        if (!type.isNumeric()) {
            throw TypingException.mismatch(
                    "gives " + type + " to " + name + ", which needs a number",
                    type.equals(ColumnType.STRING) ? "write CAST(... AS decimal)" : "");
        }
        return argument;
    }
}
