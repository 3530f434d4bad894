package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.scan.ScanPlan;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.DatasetScan;
import java.util.List;
import java.util.Map;

/** A scan that knows which splits it will read. */
public final class ColumnarScan extends DatasetScan implements ColumnarRel {
    private final ScanPlan plan;

    ColumnarScan(DatasetScan logical, Expressions expressions) {
        super(logical.getCluster(), ColumnarRel.traitsFor(logical), logical.request());
        plan = new ScanPlan(logical.request(), expressions);
    }

    public ScanPlan plan() {
        return plan;
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        flow.addStage(plan.sifted(() -> flow.sieves(plan)), downstream);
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
