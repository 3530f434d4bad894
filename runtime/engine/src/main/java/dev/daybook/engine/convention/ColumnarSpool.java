package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.spool.Spool;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/** Holds back the rows of a shared tree, which arrive while an earlier input of a union is still being read. */
final class ColumnarSpool extends SingleRel implements ColumnarRel {
    private ColumnarSpool(RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
    }

    /** A later input of a union, with a spool wherever it passes on shared rows as they come. */
    static RelNode delaying(RelNode node) {
        if (selectsSharedRows(node)) {
            return new ColumnarSpool(node);
        }
        if (node instanceof Aggregate
                || node instanceof Sort
                || node instanceof Windowing
                || node instanceof ColumnarSpool
                || node.getInputs().isEmpty()) {
            return node;
        }
        List<RelNode> inputs =
                node.getInputs().stream().map(ColumnarSpool::delaying).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    /** Filters go before the spool, as they leave it less to hold. */
    private static boolean selectsSharedRows(RelNode node) {
        return node instanceof SharedRef
                || ((node instanceof Filter || node instanceof Project) && selectsSharedRows(node.getInput(0)));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new ColumnarSpool(sole(inputs));
    }

    @Override
    public void implement(Dataflow flow, Operator downstream) {
        implement(Algebra.columns(input), spool -> ColumnarRel.implement(input, flow, spool), flow, downstream);
    }

    static void implement(List<Column> columns, Consumer<Operator> feed, Dataflow flow, Operator downstream) {
        Spool spool = new Spool(columns);
        flow.atEnd(spool::close);
        feed.accept(spool);
        flow.addStage(spool, downstream);
    }
}
