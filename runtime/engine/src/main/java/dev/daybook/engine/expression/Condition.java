package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.RowEvaluator;
import org.apache.calcite.rex.RexNode;

/** Finds the rows of each batch where a condition is TRUE. An instance keeps caches, so it belongs to one thread. */
public final class Condition {
    private static final int SPARSE = 48;

    private final RexNode condition;
    private final Node node;
    private boolean wasSparse;

    public Condition(RexNode condition) {
        this.condition = condition;
        this.node = new NodeCompiler().test(true, condition);
    }

    /** The ascending indexes of those rows. Throws the {@link DaybookException} of the first row that fails. */
    public int[] select(Batch batch) {
        Evaluation evaluation = Evaluation.of(batch);
        Outcome outcome = evaluation.evaluate(node, evaluation.allRows());
        boolean[] failed = outcome.failed();
        if (failed != null) {
            throw RowFailure.first(failed, batch, condition, RowEvaluator::isTrue)
                    .exception();
        }
        if (outcome.values() instanceof DictionaryVector truths) {
            int[] rows = Masks.positions(((BooleanVector) truths.entries()).values(), truths.ids(), wasSparse);
            wasSparse = rows.length < batch.size() / SPARSE;
            return rows;
        }
        return outcome.isAlways(true)
                ? evaluation.allRows().clone()
                : Masks.positions(outcome.truths().values());
    }
}
