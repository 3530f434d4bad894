package dev.daybook.engine.convention;

import dev.daybook.engine.lookup.MatchKeys;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Windowing;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;

/** A column of the table that a scan reads. */
record ScanColumn(ColumnarScan scan, int column) {
    /**
     * Where to drop rows, if those of a node are wanted only for some values of a column. Lookups, limits and shared
     * trees need all of their rows, and so end the search.
     */
    static List<ScanColumn> behind(RelNode node, int column) {
        if (node instanceof ColumnarScan scan) {
            return List.of(new ScanColumn(scan, scan.request().columns().get(column)));
        } else if (node instanceof Project project && project.getProjects().get(column) instanceof RexInputRef ref) {
            return behind(project.getInput(), ref.getIndex());
        } else if (node instanceof Aggregate aggregate && column < aggregate.getGroupCount()) {
            return behind(aggregate.getInput(), aggregate.getGroupSet().nth(column));
        } else if (node instanceof ColumnarJoin join) {
            return behindJoin(join, column);
        }
        boolean keepsColumns = node instanceof Filter
                || node instanceof Union
                || node instanceof Sort
                || (node instanceof Windowing windowing
                        && windowing.window().partition().contains(column));
        return keepsColumns
                ? node.getInputs().stream()
                        .flatMap(input -> behind(input, column).stream())
                        .toList()
                : List.of();
    }

    private static List<ScanColumn> behindJoin(ColumnarJoin join, int yielded) {
        Joining.Kind kind = join.match().kind();
        int column = kind.yieldsLeftColumns() ? yielded : yielded + join.leftWidth();
        boolean onLeft = column < join.leftWidth();
        if (onLeft ? kind.keepsUnmatchedRight() : kind.keepsUnmatchedLeft()) {
            return List.of();
        }
        int own = onLeft ? column : column - join.leftWidth();
        List<ScanColumn> found = new ArrayList<>(behind(join.getInput(onLeft ? 0 : 1), own));
        // A row of the other side matters only through its matches, which have its key.
        MatchKeys keys = join.keys();
        for (int key = 0; key < keys.left().size(); key++) {
            if ((onLeft ? keys.left() : keys.right()).get(key) instanceof RexInputRef ref
                    && ref.getIndex() == own
                    && (onLeft ? keys.right() : keys.left()).get(key) instanceof RexInputRef partner) {
                found.addAll(behind(join.getInput(onLeft ? 1 : 0), partner.getIndex()));
            }
        }
        return found;
    }
}
