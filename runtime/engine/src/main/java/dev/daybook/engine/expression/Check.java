package dev.daybook.engine.expression;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import java.util.List;

/** NOT, IS TRUE and the tests for NULL. They fail exactly where their operand does. */
final class Check extends Node {
    enum Kind {
        NOT,
        IS_TRUE,
        IS_NULL,
        IS_NOT_NULL
    }

    private final Kind kind;
    private final Node operand;
    private final EntryCache<BooleanVector> byEntry = new EntryCache<>();

    Check(Kind kind, Node operand) {
        super(Cost.CHEAP, List.of(operand));
        this.kind = kind;
        this.operand = operand;
    }

    @Override
    Outcome compute(Evaluation evaluation, int[] rows) {
        Outcome outcome = evaluation.evaluate(operand, rows);
        return new Outcome(check(outcome.values()), outcome.failed());
    }

    private Vector check(Vector vector) {
        if (vector instanceof ConstantVector constant) {
            return new ConstantVector(checkRows(constant.value()), vector.size());
        }
        FlatVector stored = vector instanceof DictionaryVector dictionary ? dictionary.entries() : vector.flatten();
        if (stored.nulls() == null && kind != Kind.NOT) {
            return kind == Kind.IS_TRUE ? vector : Vectors.constant(kind == Kind.IS_NOT_NULL, vector.size());
        }
        if (vector instanceof DictionaryVector dictionary) {
            BooleanVector entries = byEntry.get(stored, stored.size(), vector.size(), () -> checkRows(stored));
            if (entries != null) {
                return new DictionaryVector(dictionary.ids(), entries);
            }
        }
        return checkRows(vector);
    }

    private BooleanVector checkRows(Vector vector) {
        if (kind == Kind.NOT || kind == Kind.IS_TRUE) {
            BooleanVector truths = (BooleanVector) vector.flatten();
            return kind == Kind.NOT
                    ? Masks.toVector(Masks.not(truths.values()), truths.nulls())
                    : new BooleanVector(truths.values(), null);
        }
        boolean[] nulls = requireNonNullElse(Vectors.nulls(vector), new boolean[vector.size()]);
        return new BooleanVector(kind == Kind.IS_NULL ? nulls : Masks.not(nulls), null);
    }
}
