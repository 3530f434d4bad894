package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that is ready to run. Equal expressions are one node, so nodes form a graph and not a tree. */
abstract class Node {
    static final int NO_COLUMN = -1;
    static final int MANY_COLUMNS = -2;

    /** How much it matters to evaluate a node only on the rows that need it. */
    enum Cost {
        /** Picking rows costs more than evaluating all of them. */
        FREE,
        CHEAP,
        /** Reads the bytes of each row, unless they come as a dictionary. */
        TEXT,
        /** Can fail. */
        GUARDED,
        /** Can fail and is often what another term guards, or goes through boxed values. */
        SLOW
    }

    private final Cost cost;
    private final int column;
    private int uses;

    /** A leaf. */
    Node(int column) {
        this.cost = Cost.FREE;
        this.column = column;
    }

    Node(Cost ownCost, List<Node> operands) {
        Cost highest = ownCost;
        int read = NO_COLUMN;
        for (Node operand : operands) {
            operand.addUse();
            highest = operand.cost.compareTo(highest) > 0 ? operand.cost : highest;
            if (operand.column != NO_COLUMN && operand.column != read) {
                read = read == NO_COLUMN ? operand.column : MANY_COLUMNS;
            }
        }
        this.cost = highest;
        this.column = read;
    }

    /** The outcome on the given ascending rows of the batch. Only {@link Evaluation} calls this. */
    abstract Outcome compute(Evaluation evaluation, int[] rows);

    /** The highest cost of this node and all below it. */
    final Cost cost() {
        return cost;
    }

    /** The one column that this node depends on, or {@link #NO_COLUMN} or {@link #MANY_COLUMNS}. */
    final int column() {
        return column;
    }

    final void addUse() {
        uses++;
    }

    final boolean isShared() {
        return uses > 1;
    }

    /** A column of the input. */
    static final class Input extends Node {
        Input(int column) {
            super(column);
        }

        @Override
        Outcome compute(Evaluation evaluation, int[] rows) {
            Vector vector = evaluation.column(column());
            return Outcome.of(rows.length == evaluation.size() ? vector : vector.take(rows));
        }
    }

    /** A value that is known before any row is. */
    static final class Literal extends Node {
        private final FlatVector value;

        Literal(ColumnType type, @Nullable Object value) {
            super(NO_COLUMN);
            this.value = ConstantVector.of(type, value, 1).value();
        }

        FlatVector value() {
            return value;
        }

        @Override
        Outcome compute(Evaluation evaluation, int[] rows) {
            return Outcome.of(new ConstantVector(value, rows.length));
        }
    }
}
