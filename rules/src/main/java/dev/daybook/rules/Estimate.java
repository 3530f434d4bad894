package dev.daybook.rules;

import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A guess at a node's rows, from the row counts and ranges in the files' footers. It decides speed, never results. */
record Estimate(double rows, IntFunction<Spread> columns) {
    private static final double ROWS_OF_A_SHARED_TREE = 100_000;
    private static final double SHARE_WITH_A_MATCH = 0.5;

    /**
     * A column's values in the table that it comes from, before any filter.
     *
     * @param distinct at most so many
     * @param min NaN if unknown, as is then {@code max}
     */
    record Spread(double tableRows, double distinct, double min, double max) {
        static Spread unknown(double rows) {
            return new Spread(rows, rows, Double.NaN, Double.NaN);
        }

        boolean hasRange() {
            return !Double.isNaN(min);
        }
    }

    Estimate {
        rows = Math.max(1, rows);
    }

    static Estimate of(RelNode node, List<Estimate> inputs) {
        if (node instanceof DatasetScan scan) {
            DatasetScan.Request request = scan.request();
            Estimate table = table(request.table());
            return new Estimate(
                    table.where(request.filter()).rows,
                    column -> table.column(request.columns().get(column)));
        } else if (inputs.isEmpty()) {
            return opaque(
                    node instanceof org.apache.calcite.rel.core.Values values
                            ? values.getTuples().size()
                            : ROWS_OF_A_SHARED_TREE);
        }
        Estimate input = inputs.get(0);
        if (node instanceof Filter filter) {
            return input.where(filter.getCondition());
        } else if (node instanceof Project project) {
            return new Estimate(
                    input.rows, column -> input.spreadOf(project.getProjects().get(column)));
        } else if (node instanceof Aggregate aggregate) {
            return input.groupedBy(aggregate.getGroupSet());
        } else if (node instanceof Joining join) {
            return join(input, inputs.get(1), join.leftWidth(), join.match());
        } else if (node instanceof Union) {
            return opaque(inputs.stream().mapToDouble(Estimate::rows).sum());
        }
        int width = node.getInput(0).getRowType().getFieldCount();
        return new Estimate(
                        node instanceof Limit limit ? Math.min((double) limit.fetch(), input.rows) : input.rows,
                        input.columns)
                .followedBy(width, opaque(input.rows));
    }

    static Estimate join(Estimate left, Estimate right, int leftWidth, Joining.Match match) {
        Estimate paired = left.followedBy(leftWidth, right);
        double matches = left.rows * right.rows * Selectivity.ofJoin(match.condition(), paired, leftWidth);
        return switch (match.kind()) {
            case INNER -> new Estimate(matches, paired.columns);
            case LEFT -> new Estimate(Math.max(matches, left.rows), paired.columns);
            case RIGHT -> new Estimate(Math.max(matches, right.rows), paired.columns);
            case FULL -> new Estimate(Math.max(matches, Math.max(left.rows, right.rows)), paired.columns);
            case SINGLE -> paired;
            case MARK -> left.followedBy(leftWidth, opaque(2));
            case SEMI -> new Estimate(Math.min(matches, left.rows), left.columns);
            case RIGHT_SEMI -> new Estimate(Math.min(matches, right.rows), right.columns);
            case ANTI -> new Estimate(left.rows * SHARE_WITH_A_MATCH, left.columns);
            case RIGHT_ANTI -> new Estimate(right.rows * SHARE_WITH_A_MATCH, right.columns);
        };
    }

    Spread column(int index) {
        return columns.apply(index);
    }

    /** A function of one column has no more values than that. */
    Spread spreadOf(RexNode value) {
        if (value instanceof RexInputRef column) {
            return column(column.getIndex());
        }
        double distinct = 1;
        for (int column : Terms.columnsOf(value)) {
            distinct *= column(column).distinct();
        }
        return Spread.unknown(Math.min(rows, distinct));
    }

    private Estimate where(RexNode condition) {
        return new Estimate(rows * Selectivity.of(condition, this), columns);
    }

    private Estimate groupedBy(ImmutableBitSet keys) {
        double combinations = 1;
        for (int key : keys) {
            combinations *= column(key).distinct();
        }
        double groups = Math.min(rows, combinations);
        // A total goes with its keys, so a join on both must not take them for independent.
        Spread total = new Spread(keys.isEmpty() ? 1 : column(keys.nth(0)).tableRows(), groups, Double.NaN, Double.NaN);
        return new Estimate(groups, column -> column < keys.cardinality() ? column(keys.nth(column)) : total);
    }

    private Estimate followedBy(int width, Estimate other) {
        return new Estimate(rows, column -> column < width ? column(column) : other.column(column - width));
    }

    private static Estimate opaque(double rows) {
        return new Estimate(rows, column -> Spread.unknown(Math.max(1, rows)));
    }

    private static Estimate table(SourceTable table) {
        double rows = Math.max(1, table.estimatedRows());
        Map<Integer, Spread> known = new HashMap<>();
        return new Estimate(rows, column -> known.computeIfAbsent(column, first -> spread(table, column, rows)));
    }

    private static Spread spread(SourceTable table, int column, double rows) {
        List<Object> bounds = table.bounds(column);
        double min = bounds.isEmpty() ? Double.NaN : Selectivity.magnitude(bounds.get(0));
        double max = bounds.isEmpty() ? Double.NaN : Selectivity.magnitude(bounds.get(1));
        if (!Double.isFinite(max - min)) {
            return Spread.unknown(rows);
        }
        ColumnType type = table.columns().get(column).type();
        double steps =
                (type.isExact() || type.equals(ColumnType.DATE)) ? (max - min) * Math.pow(10, type.scale()) + 1 : rows;
        return new Spread(rows, Math.min(rows, steps), min, max);
    }
}
