package dev.daybook.planner.plan;

import com.google.common.base.Equivalence;
import dev.daybook.planner.function.Expressions;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Replaces parts of expressions, and folds what the replacement makes constant. */
public final class Rewriter {
    private final Expressions expressions;
    private final Function<RexNode, @Nullable RexNode> replacement;
    // Expressions share subexpressions, and would take exponential time as trees.
    private final IdentityHashMap<RexNode, RexNode> done = new IdentityHashMap<>();

    /** {@code replacement} gives null for a part that stays. */
    public Rewriter(Expressions expressions, Function<RexNode, @Nullable RexNode> replacement) {
        this.expressions = expressions;
        this.replacement = replacement;
    }

    /** Puts an expression in place of each column reference. */
    public static Rewriter substituting(Expressions expressions, IntFunction<RexNode> columns) {
        return new Rewriter(
                expressions, node -> node instanceof RexInputRef ref ? columns.apply(ref.getIndex()) : null);
    }

    /** Points each column reference at a new position. */
    public static Rewriter moving(Expressions expressions, IntUnaryOperator position) {
        return new Rewriter(
                expressions,
                node -> node instanceof RexInputRef ref
                        ? new RexInputRef(position.applyAsInt(ref.getIndex()), ref.getType())
                        : null);
    }

    /** Simplifies for rows on which all of the terms are known to be TRUE. */
    public static Rewriter assuming(Expressions expressions, List<RexNode> terms) {
        Map<RexNode, RexNode> known = new HashMap<>();
        for (RexNode term : terms) {
            known.put(term, expressions.bool(true));
            if (term.isA(SqlKind.NOT)) {
                known.put(((RexCall) term).getOperands().get(0), expressions.bool(false));
            }
        }
        return new Rewriter(expressions, known::get);
    }

    public List<RexNode> apply(List<RexNode> nodes) {
        return nodes.stream().map(this::apply).toList();
    }

    public RexNode apply(RexNode node) {
        RexNode result = replacement.apply(node);
        if (result != null) {
            return result;
        }
        if (!(node instanceof RexCall call)) {
            return node;
        }
        result = done.get(call);
        if (result == null) {
            List<RexNode> operands = apply(call.getOperands());
            result = areSame(operands, call.getOperands()) ? call : expressions.rebuild(call, operands);
            done.put(call, result);
        }
        return result;
    }

    /** To Calcite, {@code $0 = $1} equals {@code $1 = $0} whatever the types, and keeping the old one would swap those. */
    private static boolean areSame(List<RexNode> these, List<RexNode> those) {
        return Equivalence.identity().<RexNode>pairwise().equivalent(these, those);
    }
}
