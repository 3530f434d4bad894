package dev.daybook.planner.plan;

import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The rows of an earlier tree, whose columns it picks by name. */
public class SharedRef extends AbstractRelNode implements Described {
    private final int sharedId;

    public SharedRef(RelOptCluster cluster, RelTraitSet traits, int sharedId, RelDataType rowType) {
        super(cluster, traits);
        this.sharedId = sharedId;
        this.rowType = rowType;
    }

    public int sharedId() {
        return sharedId;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("shared", sharedId)
                .item("columns", getRowType().getFieldNames());
    }

    @Override
    public void describe(Map<String, Object> details) {
        details.put("rows", "#" + sharedId);
        details.put("columns", getRowType().getFieldNames());
    }
}
