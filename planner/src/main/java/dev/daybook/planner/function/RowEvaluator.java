package dev.daybook.planner.function;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression on one row. This is the reference for when a failure counts: only if the result depends on the
 * failing value, whatever the order of the terms.
 *
 * <ul>
 *   <li>FALSE beats a failure in AND, and TRUE beats it in OR.
 *   <li>Where the only question is whether a condition is TRUE, NULL in an AND beats it too. That holds for {@link
 *       #isTrue}, IS TRUE and the conditions of CASE, and reaches through AND, OR and NOT.
 *   <li>A NULL operand of a comparison or of a strict function beats the failure of another operand.
 *   <li>CASE and COALESCE evaluate only the branch that they take.
 *   <li>Of several failures, the one of the lowest operation is reported, and then the leftmost.
 * </ul>
 */
public final class RowEvaluator {
    /** Stands in for a value that could not be computed. */
    private record Failure(Site site, ValueException cause) {}

    private final IntFunction<@Nullable Object> row;

    private RowEvaluator(IntFunction<@Nullable Object> row) {
        this.row = row;
    }

    /** Throws {@link DaybookException} if the value depends on a call that fails. */
    public static @Nullable Object evaluate(RexNode node, IntFunction<@Nullable Object> row) {
        return raiseIfFailed(new RowEvaluator(row).value(node));
    }

    public static boolean isTrue(RexNode condition, IntFunction<@Nullable Object> row) {
        return Objects.equals(raiseIfFailed(new RowEvaluator(row).is(true, condition)), true);
    }

    private static @Nullable Object raiseIfFailed(@Nullable Object outcome) {
        if (outcome instanceof Failure failure) {
            throw failure.site()
                    .fault(failure.cause().code(), failure.cause().getMessage())
                    .toException();
        }
        return outcome;
    }

    private @Nullable Object value(RexNode node) {
        if (node instanceof RexInputRef column) {
            return row.apply(column.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return Literals.value(literal);
        }
        RexCall call = (RexCall) node;
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND -> decide(false, operands, this::value);
            case OR -> decide(true, operands, this::value);
            case NOT -> negate(value(operands.get(0)));
            case IS_NULL -> isNull(operands.get(0));
            case IS_NOT_NULL -> negate(isNull(operands.get(0)));
            case IS_TRUE -> is(true, operands.get(0));
            case CASE -> choose(operands);
            case COALESCE -> firstKnown(operands);
            default -> apply(call);
        };
    }

    /** Whether the condition has the wanted value, or a failure; never null. */
    private @Nullable Object is(boolean wanted, RexNode condition) {
        if (condition.isA(SqlKind.NOT)) {
            return is(!wanted, ((RexCall) condition).getOperands().get(0));
        }
        if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
            boolean oneSuffices = condition.isA(SqlKind.OR) == wanted;
            return decide(oneSuffices, ((RexCall) condition).getOperands(), term -> is(wanted, term));
        }
        Object outcome = value(condition);
        return outcome instanceof Failure ? outcome : Objects.equals(outcome, wanted);
    }

    private static @Nullable Object decide(
            boolean decisive, List<RexNode> terms, Function<RexNode, @Nullable Object> evaluation) {
        Failure failure = null;
        boolean unknown = false;
        for (RexNode term : terms) {
            Object outcome = evaluation.apply(term);
            if (Objects.equals(outcome, decisive)) {
                return decisive;
            }
            failure = earlier(failure, outcome);
            unknown |= outcome == null;
        }
        if (failure != null) {
            return failure;
        }
        return unknown ? null : !decisive;
    }

    private static @Nullable Object negate(@Nullable Object outcome) {
        return outcome instanceof Boolean truth ? Boolean.valueOf(!truth) : outcome;
    }

    private Object isNull(RexNode operand) {
        Object outcome = value(operand);
        return outcome instanceof Failure failure ? failure : Boolean.valueOf(outcome == null);
    }

    private @Nullable Object choose(List<RexNode> operands) {
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            Object taken = is(true, operands.get(i));
            if (taken instanceof Failure) {
                return taken;
            }
            if (Objects.equals(taken, true)) {
                return value(operands.get(i + 1));
            }
        }
        return value(operands.get(operands.size() - 1));
    }

    private @Nullable Object firstKnown(List<RexNode> operands) {
        for (RexNode operand : operands) {
            Object outcome = value(operand);
            if (outcome != null) {
                return outcome;
            }
        }
        return null;
    }

    private @Nullable Object apply(RexCall call) {
        FunctionOperator operator = call.getOperator() instanceof FunctionOperator function ? function : null;
        List<@Nullable Object> arguments = new ArrayList<>();
        Failure failure = null;
        for (RexNode operand : call.getOperands()) {
            Object outcome = value(operand);
            if (outcome == null && (operator == null || operator.function().isStrict())) {
                return null;
            }
            failure = earlier(failure, outcome);
            arguments.add(outcome);
        }
        if (failure != null) {
            return failure;
        }
        if (operator == null) {
            return Comparisons.holds(
                    call.getKind(), requireNonNull(arguments.get(0)), requireNonNull(arguments.get(1)));
        }
        try {
            return operator.function()
                    .apply(
                            arguments,
                            Lists.transform(call.getOperands(), Expressions::typeOf),
                            Expressions.typeOf(call));
        } catch (ValueException e) {
            return new Failure(requireNonNull(operator.site(), e.getMessage()), e);
        }
    }

    private static @Nullable Failure earlier(@Nullable Failure known, @Nullable Object outcome) {
        if (outcome instanceof Failure failure
                && (known == null || failure.site().operation() < known.site().operation())) {
            return failure;
        }
        return known;
    }
}
