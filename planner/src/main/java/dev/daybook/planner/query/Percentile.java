package dev.daybook.planner.query;

import com.google.common.base.Ascii;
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
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** MEDIAN, PERCENTILE_CONT or PERCENTILE_DISC, computed exactly: a window numbers each group's values, and MAX picks from them. */
record Percentile(boolean interpolates, boolean descending) implements DeferredAggregate.Total {
    private static final Set<String> NAMES = Set.of("MEDIAN", "PERCENTILE_CONT", "PERCENTILE_DISC");

    /** A call as the parser has it, taken apart. The operands are the value, the fraction and the filter. */
    record Call(Percentile percentile, List<SqlNode> operands) {}

    /** Empty for any other function. */
    static Optional<Call> read(SqlCall written, SqlText text) {
        SqlCall call = written;
        SqlNode filter = SqlLiteral.createBoolean(true, written.getParserPosition());
        List<SqlNode> order = List.of();
        while (call.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP)) && call.operand(0) instanceof SqlCall inner) {
            if (call.getKind() == SqlKind.FILTER) {
                filter = call.operand(1);
            } else {
                order = call.<SqlNodeList>operand(1);
            }
            call = inner;
        }
        String name = Ascii.toUpperCase(call.getOperator().getName());
        if (!NAMES.contains(name)) {
            return Optional.empty();
        }
        boolean isMedian = name.equals("MEDIAN");
        if (call.operandCount() != 1 || call.getFunctionQuantifier() != null || order.size() != (isMedian ? 0 : 1)) {
            throw text.invalid(written, "calls " + name + " wrongly", isMedian ? "write MEDIAN(amount)" : "write " + name + "(0.9) WITHIN GROUP (ORDER BY amount)");
        }
        SqlNode value = isMedian ? call.operand(0) : order.get(0);
        boolean descending = false;
        while (value.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            descending |= value.getKind() == SqlKind.DESCENDING;
            value = ((SqlCall) value).operand(0);
        }
        SqlNode fraction = isMedian ? SqlLiteral.createExactNumeric("0.5", written.getParserPosition()) : call.operand(0);
        return Optional.of(new Call(new Percentile(!name.endsWith("DISC"), descending), List.of(value, fraction, filter)));
    }

    @Override
    public RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding) {
        Expressions expressions = binding.expressions();
        RexNode fraction = operands.get(1);
        if (!(Literals.constant(fraction) instanceof Number share) || !(share.doubleValue() >= 0 && share.doubleValue() <= 1)) {
            throw TypingException.invalid("needs a constant from 0 to 1 as the fraction of a percentile", "");
        }
        RexNode value = binding.call("CASE", operands.get(2), operands.get(0), expressions.untypedNull());
        RexNode place = groups.withinGroup(List.of(new Over.Key(value, descending, false))).function("ROW_NUMBER", false, List.of());
        RexNode count = groups.withinGroup(List.of()).aggregate("COUNT", false, value, expressions.bool(true));
        RexNode one = expressions.literal(1L, ColumnType.INTEGER);
        Aggregates totals = new Aggregates(expressions, groups, binding.site());
        UnaryOperator<RexNode> valueAt = wanted -> totals.call("MAX", false, value, binding.call("=", place, wanted));
        if (!interpolates) {
            return valueAt.apply(binding.call("GREATEST", one, binding.call("CEIL", binding.call("*", fraction, count))));
        }
        if (!Expressions.typeOf(value).isNumeric()) {
            throw TypingException.mismatch("takes a median or percentile of " + Expressions.typeOf(value) + ", which is not a number", "PERCENTILE_DISC takes any type");
        }
        RexNode exact = binding.call("+", one, binding.call("*", fraction, binding.call("-", count, one)));
        RexNode below = binding.call("FLOOR", exact);
        RexNode low = valueAt.apply(below);
        RexNode step = binding.call("-", valueAt.apply(binding.call("CEIL", exact)), low);
        RexNode part = totals.call("MAX", false, binding.call("-", exact, below), expressions.bool(true));
        return binding.call("+", low, binding.call("*", step, part));
    }
}
