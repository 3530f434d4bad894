package dev.daybook.planner.plan;

import com.google.common.collect.Sets;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes conditions and expressions apart. */
public final class Terms {
    private Terms() {}

    /** Conditions that are all TRUE exactly when the given one is. */
    public static List<RexNode> of(Expressions expressions, RexNode condition) {
        Set<RexNode> terms = new LinkedHashSet<>();
        collect(expressions, condition, terms);
        return List.copyOf(terms);
    }

    private static void collect(Expressions expressions, RexNode condition, Set<RexNode> terms) {
        if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.IS_TRUE)) {
            operands(condition).forEach(operand -> collect(expressions, operand, terms));
        } else if (condition.isA(SqlKind.NOT) && operands(condition).get(0).isA(SqlKind.OR)) {
            operands(operands(condition).get(0))
                    .forEach(operand -> collect(expressions, expressions.not(operand), terms));
        } else if (!condition.isAlwaysTrue()) {
            terms.add(condition);
        }
    }

    /** None for a column or a literal. */
    public static List<RexNode> operands(RexNode node) {
        return node instanceof RexCall call ? call.getOperands() : List.of();
    }

    /** Whether a condition is FALSE or NULL whatever the row. */
    public static boolean isNeverTrue(RexNode condition) {
        return condition instanceof RexLiteral && !condition.isAlwaysTrue();
    }

    public static ImmutableBitSet columnsOf(RexNode node) {
        return columnsOf(List.of(node));
    }

    /** The positions of the columns that the expressions read. */
    public static ImmutableBitSet columnsOf(List<RexNode> nodes) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        Set<RexNode> seen = Sets.newIdentityHashSet();
        Deque<RexNode> pending = new ArrayDeque<>(nodes);
        while (!pending.isEmpty()) {
            RexNode node = pending.pop();
            if (node instanceof RexInputRef ref) {
                columns.set(ref.getIndex());
            } else if (node instanceof RexCall call && seen.add(call)) {
                pending.addAll(call.getOperands());
            }
        }
        return columns.build();
    }

    /** The two operands of a term that {@link Expressions#isNotDistinct} made; empty for any other. */
    public static List<RexNode> notDistinct(RexNode term) {
        if (calls(term, Builtin.IS_NOT_DISTINCT)) {
            return operands(term);
        }
        if (!term.isA(SqlKind.OR) || operands(term).size() != 2) {
            return List.of();
        }
        RexNode first = operands(term).get(0);
        RexNode equality = first.isA(SqlKind.IS_TRUE) ? operands(first).get(0) : first;
        RexNode bothNull = operands(term).get(1);
        if (!equality.isA(SqlKind.EQUALS)
                || !bothNull.isA(SqlKind.AND)
                || !operands(bothNull).stream().allMatch(test -> test.isA(SqlKind.IS_NULL))) {
            return List.of();
        }
        Set<RexNode> tested = operands(bothNull).stream()
                .map(test -> uncast(operands(test).get(0)))
                .collect(Collectors.toSet());
        return tested.equals(operands(equality).stream().map(Terms::uncast).collect(Collectors.toSet()))
                ? operands(equality)
                : List.of();
    }

    private static RexNode uncast(RexNode node) {
        return calls(node, Builtin.CAST) ? operands(node).get(0) : node;
    }

    private static boolean calls(RexNode node, Builtin function) {
        return node instanceof RexCall call
                && call.getOperator() instanceof FunctionOperator operator
                && operator.function() == function;
    }
}
