package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Rewriter;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Gives a scan the terms that its table can apply, so that it can skip whole files and row groups. */
final class FilterIntoScanRule extends PipelineRule {
    FilterIntoScanRule(Algebra algebra) {
        super(RuleConfig.matching(Filter.class, DatasetScan.class), algebra);
    }

    @Override
    @Nullable
    RelNode rewrite(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        DatasetScan.Request request = call.<DatasetScan>rel(1).request();
        Rewriter onTable = Rewriter.moving(expressions, request.columns()::get);
        TermSplit split = TermSplit.of(
                terms(filter.getCondition()), term -> request.table().canFilterBy(onTable.apply(term)));
        if (split.moved().isEmpty()) {
            return null;
        }
        RexNode pushed = expressions.and(List.of(request.filter(), expressions.and(onTable.apply(split.moved()))));
        return algebra.filter(algebra.scan(request.withFilter(pushed)), split.kept());
    }
}
