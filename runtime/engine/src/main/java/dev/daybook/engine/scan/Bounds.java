package dev.daybook.engine.scan;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Works out what an expression can be in a split, from what its columns can be. */
final class Bounds {
    private final IntFunction<ColumnStatistics> columns;

    /** For how many of a split's rows a condition is TRUE. */
    enum Verdict {
        NONE,
        SOME,
        ALL
    }

    Bounds(IntFunction<ColumnStatistics> columns) {
        this.columns = columns;
    }

    Verdict judge(RexNode condition) {
        ColumnStatistics truth = of(condition);
        if (!mayBe(truth, true)) {
            return Verdict.NONE;
        }
        return mayBe(truth, false) || truth.mayHaveNulls() ? Verdict.SOME : Verdict.ALL;
    }

    static boolean mayEqual(ColumnStatistics left, ColumnStatistics right) {
        return mayBe(equal(left, right), true);
    }

    private ColumnStatistics of(RexNode node) {
        if (node instanceof RexInputRef ref) {
            return columns.apply(ref.getIndex());
        } else if (node instanceof RexLiteral literal) {
            return ColumnStatistics.constant(Literals.value(literal));
        }
        RexCall call = (RexCall) node;
        List<ColumnStatistics> operands =
                call.getOperands().stream().map(this::of).toList();
        if (operands.isEmpty()) {
            return ColumnStatistics.UNKNOWN;
        }
        ColumnStatistics first = operands.get(0);
        return switch (call.getKind()) {
            case AND -> all(operands);
            case OR -> any(operands);
            case NOT -> not(first);
            case IS_TRUE -> truth(mayBe(first, true), mayBe(first, false) || first.mayHaveNulls(), false);
            case IS_NULL -> truth(first.mayHaveNulls(), first.mayHaveValues(), false);
            case IS_NOT_NULL -> truth(first.mayHaveValues(), first.mayHaveNulls(), false);
            case EQUALS -> equal(first, operands.get(1));
            case NOT_EQUALS -> not(equal(first, operands.get(1)));
            case LESS_THAN -> less(first, operands.get(1));
            case GREATER_THAN -> less(operands.get(1), first);
            case LESS_THAN_OR_EQUAL -> not(less(operands.get(1), first));
            case GREATER_THAN_OR_EQUAL -> not(less(first, operands.get(1)));
            default ->
                call.getOperator() instanceof FunctionOperator operator
                        ? function(call, operator.function(), operands)
                        : ColumnStatistics.UNKNOWN;
        };
    }

    private static ColumnStatistics function(RexCall call, ScalarFunction function, List<ColumnStatistics> operands) {
        ColumnStatistics first = operands.get(0);
        if (function == Builtin.IN) {
            return any(operands.stream().skip(1).map(item -> equal(first, item)).toList());
        }
        List<ColumnType> types =
                call.getOperands().stream().map(Expressions::typeOf).toList();
        ColumnType result = Expressions.typeOf(call);
        try {
            // The two zeros of a double are equal, but not to every function.
            if (operands.stream().allMatch(Bounds::isOneValue) && !types.contains(ColumnType.DOUBLE)) {
                List<@Nullable Object> values = new ArrayList<>();
                operands.forEach(operand -> values.add(operand.min()));
                return ColumnStatistics.constant(function.apply(values, types, result));
            }
            boolean rises = function == Builtin.YEAR
                    || ((function == Builtin.CAST || function == Builtin.CONVERT)
                            && !Failures.canFail(call)
                            && Conversions.keepsOrder(types.get(0), result));
            return rises
                    ? first.mapped(bound -> function.apply(Collections.singletonList(bound), types, result))
                    : ColumnStatistics.UNKNOWN;
        } catch (ValueException e) {
            // It is an error only if a row gets that far.
            return ColumnStatistics.UNKNOWN;
        }
    }

    private static boolean isOneValue(ColumnStatistics column) {
        return !column.mayHaveNulls() && column.mayHaveValues() && isAtMost(column.max(), column.min());
    }

    private static ColumnStatistics equal(ColumnStatistics left, ColumnStatistics right) {
        boolean apart = isBelow(left.max(), right.min()) || isBelow(right.max(), left.min());
        boolean same = isAtMost(left.max(), right.min()) && isAtMost(right.max(), left.min());
        return comparison(left, right, !apart, !same);
    }

    private static ColumnStatistics less(ColumnStatistics left, ColumnStatistics right) {
        return comparison(left, right, !isAtMost(right.max(), left.min()), !isBelow(left.max(), right.min()));
    }

    private static ColumnStatistics comparison(
            ColumnStatistics left, ColumnStatistics right, boolean mayHold, boolean mayNotHold) {
        boolean compared = left.mayHaveValues() && right.mayHaveValues();
        return truth(compared && mayHold, compared && mayNotHold, left.mayHaveNulls() || right.mayHaveNulls());
    }

    private static boolean isBelow(@Nullable Object left, @Nullable Object right) {
        return left != null && right != null && Values.compare(left, right) < 0;
    }

    private static boolean isAtMost(@Nullable Object left, @Nullable Object right) {
        return left != null && right != null && Values.compare(left, right) <= 0;
    }

    private static ColumnStatistics all(List<ColumnStatistics> terms) {
        return truth(
                terms.stream().allMatch(term -> mayBe(term, true)),
                terms.stream().anyMatch(term -> mayBe(term, false)),
                terms.stream().anyMatch(ColumnStatistics::mayHaveNulls)
                        && terms.stream().allMatch(term -> term.mayHaveNulls() || mayBe(term, true)));
    }

    private static ColumnStatistics any(List<ColumnStatistics> terms) {
        return not(all(terms.stream().map(Bounds::not).toList()));
    }

    private static ColumnStatistics not(ColumnStatistics operand) {
        return truth(mayBe(operand, false), mayBe(operand, true), operand.mayHaveNulls());
    }

    private static boolean mayBe(ColumnStatistics truth, boolean value) {
        return truth.mayHaveValues() && !Objects.equals(value ? truth.max() : truth.min(), !value);
    }

    private static ColumnStatistics truth(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
        return new ColumnStatistics(!mayBeFalse, mayBeTrue, mayBeNull, mayBeTrue || mayBeFalse);
    }
}
