package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Checking;
import dev.daybook.planner.plan.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.jspecify.annotations.Nullable;

/** Moves below a lookup or an allocation every term on its left columns. The rows that they drop go unchecked. */
final class FilterUncheckedTransposeRule extends PipelineRule {
    FilterUncheckedTransposeRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, BiRel.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        BiRel node = call.rel(1);
        int width = node.getLeft().getRowType().getFieldCount();
        TermSplit split = TermSplit.of(
                terms(filter.getCondition()), term -> Terms.columnsOf(term).length() <= width);
        if (!(node instanceof Checking) || split.moved().isEmpty()) {
            return null;
        }
        RelNode left = algebra.filter(node.getLeft(), split.moved());
        return algebra.filter(node.copy(node.getTraitSet(), List.of(left, node.getRight())), split.kept());
    }
}
