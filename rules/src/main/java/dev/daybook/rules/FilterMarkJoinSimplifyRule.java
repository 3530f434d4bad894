package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns a mark join into a semi or an anti join, when a filter wants only one value of the mark. */
final class FilterMarkJoinSimplifyRule extends PipelineRule {
    FilterMarkJoinSimplifyRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, Joining.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Joining join = call.rel(1);
        Joining.Match match = join.match();
        if (match.kind() != Joining.Kind.MARK) {
            return null;
        }
        RexNode mark = Algebra.field(join, join.leftWidth());
        List<RexNode> terms = terms(filter.getCondition());
        boolean wanted = terms.contains(mark);
        // NOT IN also drops the rows whose mark is NULL, which an anti join would keep.
        if (!wanted && !(terms.contains(expressions.not(mark)) && match.test().isAlwaysTrue())) {
            return null;
        }
        RelNode rows = algebra.join(
                join.getLeft(),
                join.getRight(),
                wanted ? Joining.Kind.SEMI : Joining.Kind.ANTI,
                expressions.and(List.of(match.condition(), match.test())),
                match.site());
        return algebra.filter(
                algebra.extend(
                        rows,
                        expressions.bool(wanted),
                        Util.last(join.getRowType().getFieldNames())),
                terms);
    }
}
