package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.scan.ScanPlan;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.DatasetScan;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A scan that knows which splits it will read. */
public final class ColumnarScan extends DatasetScan implements ColumnarRel {
    private final ScanPlan plan;
    private final Expressions expressions;
    private final @Nullable Supplier<RexNode> lateFilter;

    ColumnarScan(DatasetScan logical, Expressions expressions) {
        this(logical, new ScanPlan(logical.request(), expressions), expressions, null);
    }

    private ColumnarScan(
            DatasetScan logical, ScanPlan plan, Expressions expressions, @Nullable Supplier<RexNode> lateFilter) {
        super(logical.getCluster(), ColumnarRel.traitsFor(logical), logical.request());
        this.plan = plan;
        this.expressions = expressions;
        this.lateFilter = lateFilter;
    }

    /** The same scan, with a condition on the table's columns that will be known when its stage starts. */
    ColumnarScan alsoWhere(Supplier<RexNode> condition) {
        return new ColumnarScan(this, plan, expressions, condition);
    }

    Expressions expressions() {
        return expressions;
    }

    private ScanPlan planWith(RexNode condition) {
        return new ScanPlan(
                request().withFilter(expressions.and(List.of(request().filter(), condition))), expressions);
    }

    public ScanPlan plan() {
        return plan;
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        Supplier<RexNode> late = lateFilter;
        flow.addStage(
                late == null
                        ? plan.sifted(() -> flow.sieves(plan))
                        : workers -> planWith(late.get()).tasks(workers),
                downstream);
    }

    @Override
    public void describe(Map<String, Object> details) {
        super.describe(details);
        details.put("format", plan.formats());
        details.put("files", plan.files().toString());
        details.put("row groups", plan.splits().toString());
        List<String> statements = plan.remoteSql();
        if (!statements.isEmpty()) {
            details.put("remote sql", statements);
        }
    }
}
