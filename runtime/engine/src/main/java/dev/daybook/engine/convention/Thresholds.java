package dev.daybook.engine.convention;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.sort.TopRows;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a scan of which only the least or greatest rows matter. The splits whose statistics promise most are read
 * first, and the scan then skips what falls behind them. Statistics alone would not do: their bounds need not occur.
 */
final class Thresholds {
    private Thresholds() {}

    /** A node that has the same first {@code count} rows by each of the keys, ties included. Adds the stages that it needs. */
    static RelNode narrow(RelNode node, List<RelFieldCollation> keys, int count, Dataflow flow) {
        if (node instanceof Project project) {
            List<RelFieldCollation> below = new ArrayList<>();
            for (RelFieldCollation key : keys) {
                if (!(project.getProjects().get(key.getFieldIndex()) instanceof RexInputRef ref)) {
                    return node;
                }
                below.add(key.withFieldIndex(ref.getIndex()));
            }
            return project.copy(project.getTraitSet(), List.of(narrow(project.getInput(), below, count, flow)));
        }
        return node instanceof ColumnarScan scan && scan.request().table().isRereadable()
                ? narrowScan(scan, keys, count, flow)
                : node;
    }

    private static RelNode narrowScan(ColumnarScan scan, List<RelFieldCollation> keys, int count, Dataflow flow) {
        Expressions expressions = scan.expressions();
        List<Source> samples = keys.stream()
                .flatMap(key -> scan
                        .plan()
                        .foremost(position(scan, key), key.getDirection().isDescending())
                        .stream())
                .toList();
        if (samples.size() < keys.size()) {
            return scan;
        }
        List<Supplier<RexNode>> thresholds = new ArrayList<>();
        for (RelFieldCollation key : keys) {
            Column column = Algebra.columns(scan).get(key.getFieldIndex());
            RexNode value = expressions.ref(position(scan, key), column.type());
            TopRows top = new TopRows(List.of(column), List.of(key.withFieldIndex(0)), count, expressions);
            flow.addStage(samples.get(thresholds.size()), top);
            thresholds.add(() -> {
                Batch best = top.result();
                return best.size() < count
                        ? expressions.bool(true)
                        : notAfter(Boxing.get(best.column(0), column.type(), count - 1), value, key, expressions);
            });
        }
        return scan.alsoWhere(
                () -> expressions.or(thresholds.stream().map(Supplier::get).toList()));
    }

    private static int position(ColumnarScan scan, RelFieldCollation key) {
        return scan.request().columns().get(key.getFieldIndex());
    }

    private static RexNode notAfter(
            @Nullable Object last, RexNode value, RelFieldCollation key, Expressions expressions) {
        boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
        if (last == null) {
            return nullsFirst ? expressions.isNull(value) : expressions.bool(true);
        }
        RexNode reaches = expressions.compare(
                key.getDirection().isDescending() ? SqlKind.GREATER_THAN_OR_EQUAL : SqlKind.LESS_THAN_OR_EQUAL,
                value,
                expressions.literal(last, Expressions.typeOf(value)));
        return nullsFirst ? expressions.or(List.of(reaches, expressions.isNull(value))) : reaches;
    }
}
