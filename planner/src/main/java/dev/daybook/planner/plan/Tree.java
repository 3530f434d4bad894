package dev.daybook.planner.plan;

import com.google.common.collect.Iterables;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelNode;

/** One piece of a {@link Plan}, and what becomes of its rows. */
public record Tree(RelNode root, Span span, Target target) {
    /** The last tree of a query's plan. */
    public static Tree returning(RelNode rows) {
        return new Tree(rows, new Span(0, 0), new Returned());
    }

    public Tree withRoot(RelNode newRoot) {
        return new Tree(newRoot, span, target);
    }

    /** The operations that a tree computes, both ends included. Loading the input is operation 0. */
    public record Span(int first, int last) {
        @Override
        public String toString() {
            if (first == 0) {
                return last == 0 ? "input" : "input and " + new Span(1, last);
            }
            return first == last ? "operation " + first : "operations " + first + " to " + last;
        }
    }

    /** Where a tree's rows go. */
    public sealed interface Target {}

    /** To each {@link SharedRef} with this id. With none, the tree is run only to check its lookups. */
    public record Shared(int id) implements Target {}

    /** To whoever reads a query's result. */
    public record Returned() implements Target {}

    /** To an output's destination. */
    public record Written(Output output) implements Target {}

    /** Nowhere: they are the rows that the span's last operation affected, and only their number matters. */
    public record Counted() implements Target {}

    /** To be counted and shown: they are the rows or groups for which an assertion does not hold. */
    public record Checked(Assert assertion, boolean grouped) implements Target {
        public static final int EXAMPLES = 10;

        /** Shows no more than {@link #EXAMPLES} of the examples. */
        public Fault fault(long offenders, List<String> examples) {
            String noun = (grouped ? "group" : "row") + (offenders == 1 ? "" : "s");
            return assertion
                    .header()
                    .site(assertion.condition())
                    .fault(
                            ErrorCode.ASSERTION_FAILED,
                            String.format(Locale.ROOT, "does not hold for %,d %s", offenders, noun))
                    .withHint((offenders > EXAMPLES ? "The first ten:\n" : "")
                            + String.join("\n", Iterables.limit(examples, EXAMPLES)));
        }
    }
}
