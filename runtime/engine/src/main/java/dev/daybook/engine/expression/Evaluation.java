package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The work on one batch. A shared node is computed on the rows that are first asked of it and, if others are asked
 * later, once more on all rows. So no node is computed more than twice, however many paths lead to it.
 */
final class Evaluation {
    private static final int[] FULL_BATCH = Gather.range(0, Batch.TARGET_SIZE);

    private final IntFunction<Vector> columns;
    private final int[] allRows;
    private final Map<Node, Computed> computed = new HashMap<>();
    private final Map<Node, Computed> lastAsked = new HashMap<>();
    private final Map<Integer, Evaluation> overEntries = new HashMap<>();

    private record Computed(int[] rows, Outcome outcome) {}

    private Evaluation(IntFunction<Vector> columns, int size) {
        this.columns = columns;
        this.allRows = range(size, FULL_BATCH);
    }

    static Evaluation of(Batch batch) {
        return new Evaluation(batch::column, batch.size());
    }

    int size() {
        return allRows.length;
    }

    int[] allRows() {
        return allRows;
    }

    /** The positions from zero up to a size that is at most the batch's. */
    int[] range(int size) {
        return range(size, allRows);
    }

    private static int[] range(int size, int[] known) {
        if (size > known.length) {
            return Gather.range(0, size);
        }
        return size == known.length ? known : Arrays.copyOf(known, size);
    }

    Vector column(int index) {
        return columns.apply(index);
    }

    /** An evaluation whose rows are the entries of a dictionary column, for nodes that read nothing else. */
    Evaluation overEntries(int column, FlatVector entries) {
        return overEntries.computeIfAbsent(column, unused -> new Evaluation(index -> entries, entries.size()));
    }

    /** Whether the node costs so little a row that a few unneeded rows are cheaper than leaving them out. */
    boolean isCheap(Node node) {
        return switch (node.cost()) {
            case FREE, CHEAP -> true;
            case TEXT -> node.column() >= 0 && !(column(node.column()) instanceof FlatVector);
            case GUARDED, SLOW -> false;
        };
    }

    /** The outcome on the given ascending rows of the batch. */
    Outcome evaluate(Node node, int[] rows) {
        if (!node.isShared() || node instanceof Node.Literal) {
            return node.compute(this, rows);
        }
        // Giving the same ids array twice also lets a call see that two operands are one dictionary.
        Computed last = lastAsked.get(node);
        if (last != null && Arrays.equals(last.rows, rows)) {
            return last.outcome;
        }
        Outcome outcome = node instanceof Node.Input ? node.compute(this, rows) : evaluateShared(node, rows);
        lastAsked.put(node, new Computed(rows, outcome));
        return outcome;
    }

    private Outcome evaluateShared(Node node, int[] rows) {
        Computed known = computed.get(node);
        int[] positions = known == null ? null : positionsIn(known.rows, rows);
        if (known == null || positions == null) {
            int[] computedRows = known == null ? rows : allRows;
            known = new Computed(computedRows, node.compute(this, computedRows));
            computed.put(node, known);
            positions = rows;
        }
        return rows.length == known.rows.length ? known.outcome : known.outcome.take(positions);
    }

    /** Where each wanted row is among the known ones, or null if one is not. */
    private int @Nullable [] positionsIn(int[] known, int[] wanted) {
        if (known.length == allRows.length) {
            return wanted;
        }
        int[] positions = new int[wanted.length];
        int found = 0;
        for (int i = 0; i < known.length && found < wanted.length; i++) {
            positions[found] = i;
            found += known[i] == wanted[found] ? 1 : 0;
        }
        return found == wanted.length ? positions : null;
    }
}
