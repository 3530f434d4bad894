package dev.daybook.planner.plan;

import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** Appends a column for each call over one window. The input's rows keep their number and order. */
public class Windowing extends SingleRel implements Described {
    private final Window window;
    private final List<WindowCall> calls;

    /** Input columns. NULL keys are equal to each other, and rows that tie in the order stay in row order. */
    public record Window(List<Integer> partition, List<RelFieldCollation> order) {
        public Window moved(IntUnaryOperator position) {
            return new Window(
                    partition.stream().map(position::applyAsInt).toList(),
                    order.stream()
                            .map(key -> key.withFieldIndex(position.applyAsInt(key.getFieldIndex())))
                            .toList());
        }
    }

    public Windowing(RelTraitSet traits, RelNode input, Window window, List<WindowCall> calls) {
        super(input.getCluster(), traits, input);
        this.window = window;
        this.calls = List.copyOf(calls);
    }

    public Window window() {
        return window;
    }

    public List<WindowCall> calls() {
        return calls;
    }

    public int inputWidth() {
        return input.getRowType().getFieldCount();
    }

    /** The input columns that the window and its calls read. */
    public ImmutableBitSet columnsRead() {
        return columnsReadWithinPartitions().union(ImmutableBitSet.of(window.partition()));
    }

    /** Those that the order and the calls read. */
    public ImmutableBitSet columnsReadWithinPartitions() {
        ImmutableBitSet.Builder read = ImmutableBitSet.builder();
        window.order().forEach(key -> read.set(key.getFieldIndex()));
        calls.forEach(call -> read.addAll(call.columns()));
        return read.build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Windowing(traits, sole(inputs), window, calls);
    }

    @Override
    protected RelDataType deriveRowType() {
        List<Column> columns = new ArrayList<>(Algebra.columns(input));
        calls.forEach(call -> columns.add(call.result()));
        return CalciteTypes.rowType(getCluster().getTypeFactory(), columns);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("window", window).item("calls", calls);
    }

    @Override
    public void describe(Map<String, Object> details) {
        List<String> names = input.getRowType().getFieldNames();
        details.put("partition by", window.partition().stream().map(names::get).toList());
        details.put("order by", PlanNode.describe(window.order(), names));
        details.put("compute", calls.stream().map(call -> call.describe(names)).toList());
    }
}
