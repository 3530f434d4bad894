package dev.daybook.engine.join;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.expression.Condition;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.lookup.MatchIndex;
import dev.daybook.engine.lookup.MatchKeys;
import dev.daybook.engine.lookup.Matcher;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Works out a mark: TRUE if the test holds for some match, else NULL if it is NULL for some, and else FALSE. */
final class MarkProbe {
    private final BuildSide right;
    private final Joining join;
    private final Expressions expressions;
    private final List<Doubt> doubts = new ArrayList<>();

    /** One way for the test to be NULL: for the left rows that meet {@code onLeft}, with any match in the index. */
    private record Doubt(RexNode onLeft, Supplier<MatchIndex> index) {}

    MarkProbe(BuildSide right, Joining join, Expressions expressions) {
        this.right = right;
        this.join = join;
        this.expressions = expressions;
        RexNode test = join.match().test();
        RexNode always = expressions.bool(true);
        List<RexNode> sides =
                test.isA(SqlKind.EQUALS) ? MatchKeys.leftThenRight(Terms.operands(test), join.leftWidth()) : List.of();
        if (!sides.isEmpty()) {
            Batch nulls = rowsWhere(Rewriter.moving(expressions, column -> column - join.leftWidth())
                    .apply(expressions.isNull(sides.get(1))));
            if (nulls.size() > 0) {
                addDoubt(always, nulls, always);
            }
            addDoubt(expressions.isNull(sides.get(0)), right.rows(), always);
        } else if (!test.isAlwaysTrue()) {
            addDoubt(always, right.rows(), expressions.isNull(test));
        }
    }

    /** For the other kinds of join, this is simply their condition. */
    static RexNode conditionForTrue(Joining.Match match, Expressions expressions) {
        return expressions.and(List.of(match.condition(), match.test()));
    }

    private Batch rowsWhere(RexNode condition) {
        Condition compiled = new Condition(condition);
        Batch rows = right.rows();
        IntStream.Builder kept = IntStream.builder();
        for (int from = 0; from < rows.size(); from += Batch.TARGET_SIZE) {
            int[] positions = Gather.range(from, Math.min(rows.size(), from + Batch.TARGET_SIZE));
            Arrays.stream(compiled.select(rows.take(positions))).forEach(row -> kept.add(positions[row]));
        }
        return rows.take(kept.build().toArray());
    }

    private void addDoubt(RexNode onLeft, Batch rows, RexNode onPair) {
        RexNode condition = expressions.and(List.of(join.match().condition(), onPair));
        doubts.add(new Doubt(
                onLeft,
                Suppliers.memoize(() -> new MatchIndex(
                        rows, condition, join.leftWidth(), false, join.match().site(), expressions))));
    }

    Operator.Receiver receiver(Worker worker, Operator.Receiver next) {
        Matcher matcher = right.index().matcher();
        List<Condition> conditions =
                doubts.stream().map(doubt -> new Condition(doubt.onLeft())).toList();
        Map<Integer, Matcher> matchers = new HashMap<>();
        return left -> {
            boolean[] truths = matcher.any(left, worker::isWanted);
            boolean[] nulls = null;
            for (int i = 0; i < doubts.size(); i++) {
                int[] rows = Arrays.stream(conditions.get(i).select(left))
                        .filter(row -> !truths[row])
                        .toArray();
                if (rows.length > 0) {
                    boolean[] found = matchers.computeIfAbsent(
                                    i, doubt -> doubts.get(doubt).index().get().matcher())
                            .any(left.take(rows), worker::isWanted);
                    nulls = nulls == null ? new boolean[truths.length] : nulls;
                    for (int row = 0; row < rows.length; row++) {
                        nulls[rows[row]] |= found[row];
                    }
                }
            }
            next.accept(left.with(List.of(new BooleanVector(truths, nulls))));
        };
    }
}
