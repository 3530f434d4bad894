package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.sort.TopRows;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Described;
import dev.daybook.planner.plan.PlanNode;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** The first rows of a sort. */
final class ColumnarTop extends SingleRel implements ColumnarRel, Described {
    private final RelCollation collation;
    private final int count;
    private final Expressions expressions;

    ColumnarTop(RelTraitSet traits, RelNode input, RelCollation collation, int count, Expressions expressions) {
        super(input.getCluster(), traits, input);
        this.collation = collation;
        this.count = count;
        this.expressions = expressions;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarTop(traits, sole(inputs), collation, count, expressions);
    }

    @Override
    public void describe(Map<String, Object> details) {
        details.put(
                "by",
                PlanNode.describe(collation.getFieldCollations(), getRowType().getFieldNames()));
        details.put("rows", count);
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        TopRows top = new TopRows(Algebra.columns(input), collation.getFieldCollations(), count, expressions);
        ColumnarRel.implement(
                Thresholds.narrow(input, collation.getFieldCollations().subList(0, 1), count, flow), flow, top);
        flow.addStage(
                workers -> {
                    Batch rows = top.result();
                    return Task.covering(rows.size(), workers, rows::take);
                },
                downstream);
    }
}
