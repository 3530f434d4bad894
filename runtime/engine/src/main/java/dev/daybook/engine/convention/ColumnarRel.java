package dev.daybook.engine.convention;

import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Operator;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** A node that the engine runs. */
public interface ColumnarRel extends RelNode {
    Convention CONVENTION = new Convention.Impl("COLUMNAR", ColumnarRel.class);

    /** Adds what it takes to push this node's rows, in order, into {@code downstream}. */
    void implement(Dataflow flow, Operator downstream);

    static void implement(RelNode node, Dataflow flow, Operator downstream) {
        ((ColumnarRel) node).implement(flow, downstream);
    }

    /** A logical node's traits, in this convention. */
    static RelTraitSet traitsFor(RelNode logical) {
        return logical.getTraitSet().replace(CONVENTION);
    }
}
