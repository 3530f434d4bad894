package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.RowEvaluator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Computes a list of expressions for each batch. An instance keeps caches, so it belongs to one thread. */
public final class Projection {
    private final List<RexNode> expressions;
    private final List<Node> nodes = new ArrayList<>();

    public Projection(List<RexNode> expressions) {
        this.expressions = List.copyOf(expressions);
        NodeCompiler compiler = new NodeCompiler();
        for (RexNode expression : expressions) {
            Node node = compiler.value(expression);
            node.addUse();
            nodes.add(node);
        }
    }

    /**
     * A column for each expression. Each expression that fails does so on its first failing row, and of those failures
     * the one of the lowest operation is thrown, as a {@link DaybookException}.
     */
    public Batch apply(Batch batch) {
        Evaluation evaluation = Evaluation.of(batch);
        List<Vector> columns = new ArrayList<>(nodes.size());
        List<RowFailure> failures = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Outcome outcome = evaluation.evaluate(nodes.get(i), evaluation.allRows());
            boolean[] failed = outcome.failed();
            if (failed != null) {
                failures.add(RowFailure.first(failed, batch, expressions.get(i), RowEvaluator::evaluate));
            }
            columns.add(outcome.values());
        }
        if (!failures.isEmpty()) {
            throw Collections.min(failures, RowFailure.EARLIEST).exception();
        }
        return new Batch(batch.size(), columns);
    }
}
