package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** BIT_AND, BIT_OR and BIT_XOR, from a count for each bit of the values that have it. */
record BitTotals(Expressions expressions, AggregateSink sink, Site site) {
    static final Set<String> NAMES = Set.of("BIT_AND", "BIT_OR", "BIT_XOR");

    RexNode call(String name, boolean distinct, RexNode value) {
        if (!Expressions.typeOf(value).equals(ColumnType.INTEGER) && !Literals.isNull(value)) {
            throw TypingException.mismatch(
                    "gives " + Expressions.typeOf(value) + " to " + name + ", which needs an integer",
                    "write CAST(... AS integer)");
        }
        RexNode integer = expressions.cast(value, ColumnType.INTEGER, site);
        // Only to BIT_XOR does a repeat make a difference.
        boolean once = distinct && name.equals("BIT_XOR");
        RexNode bits = IntStream.range(0, Long.SIZE)
                .mapToObj(place -> bit(name, once, integer, integer(1L << place)))
                .reduce((left, right) -> bitwise("BITOR", left, right))
                .orElseThrow();
        return where(isPositive(count(false, integer)), bits);
    }

    private RexNode bit(String name, boolean distinct, RexNode value, RexNode mask) {
        RexNode hasBit = expressions.compare(SqlKind.EQUALS, bitwise("BITAND", value, mask), mask);
        RexNode count = count(distinct, where(hasBit, value));
        RexNode isSet = switch (name) {
            case "BIT_AND" -> expressions.compare(SqlKind.EQUALS, count, count(false, value));
            case "BIT_OR" -> isPositive(count);
            default -> isPositive(bitwise("BITAND", count, integer(1)));
        };
        return expressions.caseWhen(isSet, mask, integer(0));
    }

    private RexNode count(boolean distinct, RexNode value) {
        return sink.add(AggregateFunction.COUNT, distinct, value, site);
    }

    private RexNode where(RexNode condition, RexNode value) {
        return expressions.caseWhen(condition, value, expressions.literal(null, ColumnType.INTEGER));
    }

    private RexNode isPositive(RexNode number) {
        return expressions.compare(SqlKind.GREATER_THAN, number, integer(0));
    }

    private RexNode bitwise(String function, RexNode left, RexNode right) {
        return LibraryFunction.named(function).orElseThrow().call(expressions, site, List.of(left, right));
    }

    private RexNode integer(long value) {
        return expressions.literal(value, ColumnType.INTEGER);
    }
}
