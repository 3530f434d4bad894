package dev.daybook.engine.scan;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows of a split that a file's finer indexes prove a scan's conditions to reject. */
final class RuledOutRows {
    /** Reading an index costs about as much as decoding this many values. */
    private static final int LEAST_ROWS = 4 * Batch.TARGET_SIZE;

    private RuledOutRows() {}

    static RangeSet<Long> of(ScanPlan.Piece piece) throws IOException {
        RangeSet<Long> rows = TreeRangeSet.create();
        Split split = piece.split();
        if (split.rowCount().orElse(0) < LEAST_ROWS) {
            return rows;
        }
        Map<Integer, List<RexNode>> byColumn = new LinkedHashMap<>();
        for (RexNode condition : piece.conditions()) {
            ImmutableBitSet columns = Terms.columnsOf(condition);
            if (columns.cardinality() == 1 && !condition.isA(SqlKind.NOT_EQUALS) && !condition.isA(SqlKind.NOT)) {
                List<Object> sought = sought(condition);
                if (!sought.isEmpty() && !split.mayHoldAny(columns.nth(0), sought)) {
                    rows.add(Range.all());
                    return rows;
                }
                byColumn.computeIfAbsent(columns.nth(0), first -> new ArrayList<>())
                        .add(condition);
            }
        }
        for (Map.Entry<Integer, List<RexNode>> column : byColumn.entrySet()) {
            for (Split.Page page : split.pages(column.getKey())) {
                Bounds bounds = new Bounds(only -> page.statistics());
                if (column.getValue().stream().anyMatch(condition -> bounds.judge(condition) == Bounds.Verdict.NONE)) {
                    rows.add(Range.closedOpen(page.from(), page.to()));
                }
            }
        }
        return rows;
    }

    /** The only values for which a condition holds, if it lists them in its column's own type. */
    private static List<Object> sought(RexNode condition) {
        List<RexNode> operands = Terms.operands(condition);
        boolean lists = condition.isA(SqlKind.EQUALS)
                || (condition instanceof RexCall call
                        && call.getOperator() instanceof FunctionOperator operator
                        && operator.function() == Builtin.IN);
        if (!lists || !(operands.get(0) instanceof RexInputRef column)) {
            return List.of();
        }
        List<Object> values = new ArrayList<>();
        for (RexNode operand : operands.subList(1, operands.size())) {
            Object value = Literals.constant(operand);
            if (value == null || !operand.getType().equals(column.getType())) {
                return List.of();
            }
            values.add(value);
        }
        return values;
    }
}
