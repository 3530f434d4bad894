package dev.daybook.rules;

import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Has a scan return only the columns that are read. */
final class ProjectIntoScanRule extends ProjectTrimRule<DatasetScan> {
    ProjectIntoScanRule(Algebra algebra) {
        super(DatasetScan.class, algebra);
    }

    @Override
    RelNode trim(DatasetScan scan, ImmutableBitSet kept) {
        return algebra.scan(scan.request().withColumns(pick(scan.request().columns(), kept)));
    }
}
