package dev.daybook.planner.function;

import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Tells which expressions are safe to evaluate on rows that a guard would have kept from them. */
public final class Failures {
    private Failures() {}

    /** Whether the expression raises an error for some row. */
    public static boolean canFail(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return false;
        }
        if (call.getOperator() instanceof FunctionOperator operator && operator.site() != null) {
            return true;
        }
        for (RexNode operand : call.getOperands()) {
            if (canFail(operand)) {
                return true;
            }
        }
        return false;
    }
}
