package dev.daybook.rules;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Rereading;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Has a window read its input twice where that is cheap, so that it need not hold the rows. Totals of whole partitions
 * become a grouping that is joined back, and any other window a {@link Rereading}.
 */
final class WindowPasses {
    /** Each window that depends on another doubles the readings below it. */
    private static final int MAX_WINDOWS_BELOW = 2;

    private final Algebra algebra;
    private final RuleProgram trimColumns;

    WindowPasses(Algebra algebra, RuleProgram trimColumns) {
        this.algebra = algebra;
        this.trimColumns = trimColumns;
    }

    /** The tree's columns have been trimmed. */
    RelNode apply(RelNode root) {
        RelNode split = split(root);
        return split.equals(root) ? root : trimColumns.apply(split);
    }

    private RelNode split(RelNode node) {
        if (node instanceof Windowing windowing && windowsToReread(windowing.getInput()) <= MAX_WINDOWS_BELOW) {
            ImmutableBitSet read = windowing.columnsRead();
            RelNode rows = split(windowing.getInput());
            RelNode narrow = split(trimColumns.apply(algebra.narrow(windowing.getInput(), read)));
            List<WindowCall> calls = windowing.calls().stream()
                    .map(call -> call.moved(read::indexOf))
                    .toList();
            Windowing.Window window = windowing.window().moved(read::indexOf);
            return calls.stream().allMatch(WindowCall::isTotal)
                    ? joinTotals(rows, narrow, read, ImmutableBitSet.of(window.partition()), calls)
                    : new Rereading(node.getTraitSet(), rows, algebra.window(narrow, window, calls));
        }
        List<RelNode> inputs = node.getInputs().stream().map(this::split).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    private RelNode joinTotals(
            RelNode rows, RelNode narrow, ImmutableBitSet read, ImmutableBitSet keys, List<WindowCall> calls) {
        RelNode totals = algebra.aggregate(
                narrow,
                keys,
                calls.stream()
                        .map(call -> algebra.aggregateCall(
                                call.kind().aggregate().orElseThrow(),
                                call.option() == WindowCall.Option.DISTINCT,
                                call.arguments(),
                                call.result(),
                                call.site()))
                        .toList());
        Expressions expressions = algebra.expressions();
        int width = rows.getRowType().getFieldCount();
        List<RexNode> terms = new ArrayList<>();
        for (int key : keys) {
            RexNode own = Algebra.field(rows, read.nth(key));
            terms.add(expressions.isNotDistinct(own, expressions.ref(width + terms.size(), Expressions.typeOf(own))));
        }
        RelNode joined = algebra.join(
                rows,
                totals,
                Joining.Kind.LEFT,
                expressions.and(terms),
                calls.get(0).site());
        return algebra.narrow(
                joined,
                ImmutableBitSet.range(joined.getRowType().getFieldCount())
                        .except(ImmutableBitSet.range(width, width + terms.size())));
    }

    /** More than any limit, unless the node yields the same rows from the same tasks each time. */
    private static long windowsToReread(RelNode node) {
        if (node instanceof DatasetScan scan && scan.request().table().isRereadable()) {
            return 0;
        } else if (node instanceof Filter || node instanceof Project || node instanceof Union) {
            return node.getInputs().stream()
                    .mapToLong(WindowPasses::windowsToReread)
                    .sum();
        } else if (node instanceof Lookup lookup && isStable(lookup.getRight())) {
            return windowsToReread(lookup.getLeft());
        }
        return node instanceof Windowing ? 1 + windowsToReread(node.getInput(0)) : Integer.MAX_VALUE;
    }

    private static boolean isStable(RelNode node) {
        return node.getInputs().isEmpty()
                ? node instanceof DatasetScan scan && scan.request().table().isRereadable()
                : node.getInputs().stream().allMatch(WindowPasses::isStable);
    }
}
