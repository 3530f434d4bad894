package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Limiter;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.sort.TopRows;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Limit;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

final class ColumnarLimit extends Limit implements ColumnarRel {
    private ColumnarLimit(RelTraitSet traits, RelNode input, long offset, long fetch) {
        super(traits, input, offset, fetch);
    }

    /** Goes below projections, which then compute only the rows that are kept, and tells a sort how many it needs. */
    static RelNode of(RelNode input, Limit limit, Expressions expressions) {
        if (input instanceof Project project) {
            return project.copy(project.getTraitSet(), List.of(of(project.getInput(), limit, expressions)));
        }
        RelNode rows = input instanceof Sort sort && limit.end() <= TopRows.MAX_COUNT
                ? new ColumnarTop(
                        sort.getTraitSet(), sort.getInput(), sort.getCollation(), (int) limit.end(), expressions)
                : input;
        return new ColumnarLimit(input.getTraitSet(), rows, limit.offset(), limit.fetch());
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarLimit(traits, sole(inputs), offset(), fetch());
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        Limiter limiter = new Limiter(offset(), end(), downstream, flow.satisfied());
        flow.until(limiter::isSatisfied, () -> ColumnarRel.implement(input, flow, limiter));
    }
}
