package dev.daybook.rules;

import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A condition's terms, divided into those that move and those that stay. */
record TermSplit(List<RexNode> moved, List<RexNode> kept) {
    /** A term that can fail moves only if all do, since any of the others may be what guards it. */
    static TermSplit of(List<RexNode> terms, Predicate<RexNode> movable) {
        TermSplit split = partition(terms, movable);
        return split.kept().isEmpty() ? split : infallible(terms, split.moved()::contains);
    }

    /** Moves only terms that cannot fail. */
    static TermSplit infallible(List<RexNode> terms, Predicate<RexNode> movable) {
        return partition(terms, movable.and(term -> !Failures.canFail(term)));
    }

    /** Moves whatever the caller finds movable. */
    static TermSplit partition(List<RexNode> terms, Predicate<RexNode> movable) {
        TermSplit split = new TermSplit(new ArrayList<>(), new ArrayList<>());
        terms.forEach(term -> (movable.test(term) ? split.moved() : split.kept()).add(term));
        return split;
    }

    /** The keys that a term may be moved past. The two zeros of a double are one key, but a term can tell them apart. */
    static ImmutableBitSet withoutDoubles(RelNode node, List<Integer> keys) {
        List<Column> columns = Algebra.columns(node);
        return ImmutableBitSet.of(keys.stream()
                .filter(key -> !columns.get(key).type().equals(ColumnType.DOUBLE))
                .toList());
    }
}
