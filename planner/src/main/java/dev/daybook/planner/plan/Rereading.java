package dev.daybook.planner.plan;

import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * A {@link Windowing} that holds none of the columns which merely pass through. The right input is the window over a
 * narrow reading of the rows, and the left another reading of the same rows, to which its results are appended.
 */
public class Rereading extends BiRel {
    public Rereading(RelTraitSet traits, RelNode left, RelNode right) {
        super(left.getCluster(), traits, left, right);
    }

    public Windowing windowing() {
        return (Windowing) right.stripped();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Rereading(traits, inputs.get(0), inputs.get(1));
    }

    @Override
    protected RelDataType deriveRowType() {
        List<Column> columns = new ArrayList<>(Algebra.columns(left));
        windowing().calls().forEach(call -> columns.add(call.result()));
        return CalciteTypes.rowType(getCluster().getTypeFactory(), columns);
    }
}
