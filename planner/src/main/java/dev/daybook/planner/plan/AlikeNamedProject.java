package dev.daybook.planner.plan;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** A projection in which columns share a name, as those from the two sides of a join may. Calcite's own forbids that. */
public class AlikeNamedProject extends org.apache.calcite.rel.core.Project {
    protected AlikeNamedProject(RelTraitSet traits, RelNode input, List<RexNode> values, RelDataType rowType) {
        super(input.getCluster(), traits, List.of(), input, values, rowType, Set.of());
    }

    @Override
    public AlikeNamedProject copy(RelTraitSet traits, RelNode input, List<RexNode> values, RelDataType rowType) {
        return new AlikeNamedProject(traits, input, values, rowType);
    }

    @Override
    public boolean isValid(Litmus litmus, @Nullable Context context) {
        return RexUtil.compatibleTypes(exps, getRowType(), litmus);
    }
}
