package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Turns a projection that sets a flag into a filter, when the rows with that flag are dropped next. The selector is
 * moved and not repeated, however large it is: the flag and the delete's stamps become constant.
 */
final class SoftDeleteToFilterRule extends FilterProjectTransposeRule {
    SoftDeleteToFilterRule(Algebra algebra) {
        super(algebra);
    }

    @Override
    boolean shouldMove(RexNode term, RexNode expanded) {
        return term.isA(SqlKind.NOT) && Terms.operands(term).get(0) instanceof RexInputRef;
    }
}
