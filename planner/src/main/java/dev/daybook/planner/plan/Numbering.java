package dev.daybook.planner.plan;

import dev.daybook.planner.type.CalciteTypes;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/** Adds {@link SourceTable#POSITION} to rows that no scan has numbered: a different number for each. */
public class Numbering extends SingleRel {
    public Numbering(RelTraitSet traits, RelNode input) {
        super(input.getCluster(), traits, input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Numbering(traits, sole(inputs));
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory types = getCluster().getTypeFactory();
        return types.builder()
                .addAll(input.getRowType().getFieldList())
                .add(SourceTable.POSITION.name(), CalciteTypes.toCalcite(types, SourceTable.POSITION.type()))
                .build();
    }
}
