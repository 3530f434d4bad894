package dev.daybook.rules;

import dev.daybook.planner.function.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;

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
}
