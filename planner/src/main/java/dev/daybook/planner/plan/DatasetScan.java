package dev.daybook.planner.plan;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Reads some columns of a dataset's rows that meet a condition, in stored order. */
public class DatasetScan extends TableScan implements Described {
    private final Request request;

    /**
     * What to read.
     *
     * @param site the reference to the dataset, for faults in its data
     * @param columns positions among the table's columns
     * @param filter on the table's columns, which need not be among those returned
     */
    public record Request(SourceTable table, Site site, List<Integer> columns, RexNode filter) {
        public Request withColumns(List<Integer> newColumns) {
            return new Request(table, site, newColumns, filter);
        }

        public Request withFilter(RexNode newFilter) {
            return new Request(table, site, columns, newFilter);
        }
    }

    public DatasetScan(RelOptCluster cluster, RelTraitSet traits, Request request) {
        super(cluster, traits, List.of(), calciteTable(cluster, request.table()));
        this.request = request;
    }

    private static RelOptTable calciteTable(RelOptCluster cluster, SourceTable table) {
        RelDataType rowType = CalciteTypes.rowType(cluster.getTypeFactory(), table.columns());
        return new RelOptAbstractTable(null, table.name(), rowType) {};
    }

    public Request request() {
        return request;
    }

    @Override
    public RelDataType deriveRowType() {
        List<Column> all = request.table().columns();
        return CalciteTypes.rowType(
                getCluster().getTypeFactory(),
                request.columns().stream().map(all::get).toList());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("columns", request.columns()).item("filter", request.filter());
    }

    @Override
    public void describe(Map<String, Object> details) {
        details.put("dataset", request.table().name());
        details.put("columns", getRowType().getFieldNames());
        if (!request.filter().isAlwaysTrue()) {
            List<String> names = Column.names(request.table().columns());
            details.put("filter", RexPrinter.print(request.filter(), names));
        }
    }
}
