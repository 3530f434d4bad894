package dev.daybook.rules;

import static com.google.common.base.Preconditions.checkState;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A rule whose result has exactly the row type of what it replaces, names included: trees are linked by name. */
abstract class PipelineRule extends RelRule<RuleConfig> {
    final Algebra algebra;
    final Expressions expressions;

    PipelineRule(RuleConfig config, Algebra algebra) {
        super(config);
        this.algebra = algebra;
        this.expressions = algebra.expressions();
    }

    /** What replaces the matched nodes, or null to leave them. */
    abstract @Nullable RelNode rewrite(RelOptRuleCall call);

    @Override
    public final void onMatch(RelOptRuleCall call) {
        RelNode result = rewrite(call);
        if (result != null) {
            RelDataType expected = call.rel(0).getRowType();
            checkState(
                    result.getRowType().equals(expected),
                    "%s changed the row type from %s to %s",
                    this,
                    expected,
                    result.getRowType());
            call.transformTo(result);
        }
    }

    final List<RexNode> terms(RexNode condition) {
        return Terms.of(expressions, condition);
    }
}
