package dev.daybook.mount;

import java.util.List;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalTableScan;

/** Calcite trims no scan under a bare {@code COUNT(*)}. This has it read one column, and one that Calcite can hold. */
final class CountScanRule extends RelOptRule {
    static final CountScanRule INSTANCE = new CountScanRule();

    @SuppressWarnings("deprecation") // its successor needs a generated configuration class
    private CountScanRule() {
        super(operand(LogicalAggregate.class, operand(LogicalTableScan.class, none())));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Aggregate aggregate = call.rel(0);
        TableScan scan = call.rel(1);
        MountedTable table = scan.getTable().unwrap(MountedTable.class);
        if (table != null && RelOptUtil.getAllFields(aggregate).isEmpty()) {
            RelNode narrow = Bindables.BindableTableScan.create(
                    scan.getCluster(), scan.getTable(), List.of(), List.of(table.plainColumn()));
            call.transformTo(aggregate.copy(aggregate.getTraitSet(), List.of(narrow)));
        }
    }
}
