package dev.daybook.planner.query;

import com.google.common.collect.Iterables;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Uncorrelates the usual subquery by lifting the terms that use outer columns to its top, where they become a join's
 * condition. They pass an aggregate only as equalities, whose inner sides become keys.
 */
final class PredicateLifting {
    private final Algebra algebra;
    private final Expressions expressions;
    private final Correlation correlation;

    PredicateLifting(Algebra algebra, Correlation correlation) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
        this.correlation = correlation;
    }

    /** Empty if the terms cannot be lifted. */
    Optional<Uncorrelated> lift(RelNode node) {
        if (!correlation.occursIn(node)) {

            return Optional.of(new Uncorrelated(
                    node, Bound.fields(node), List.of(), isTotal(node) ? expressions.bool(true) : null));
        } else if (node instanceof Project project) {
            return lift(project.getInput()).map(input -> input.selecting(project.getProjects(), expressions));
        } else if (node instanceof Filter filter) {
            return lift(filter.getInput()).map(input -> filter(input, filter.getCondition()));
        } else if (node instanceof Aggregate aggregate) {
            return rowsOf(aggregate.getInput()).flatMap(input -> aggregate(input, aggregate));
        } else if (node instanceof Joining join) {
            return rowsOf(join.getLeft())
                    .flatMap(left -> rowsOf(join.getRight()).flatMap(right -> join(left, right, join.match())));
        }
        return node instanceof Sort ? lift(node.getInput(0)) : Optional.empty();
    }

    /** Whether a node has exactly one row. */
    static boolean isTotal(RelNode node) {
        return node instanceof Project
                ? isTotal(node.getInput(0))
                : node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0;
    }

    /** Only a total at the very top can be completed by an outer join. */
    private Optional<Uncorrelated> rowsOf(RelNode node) {
        return correlation.occursIn(node)
                ? lift(node).filter(input -> input.having() == null)
                : Optional.of(Uncorrelated.of(node));
    }

    private Uncorrelated filter(Uncorrelated input, RexNode written) {
        RexNode condition = input.expanding(expressions).apply(written);
        RexNode having = input.having();
        if (having != null) {
            return new Uncorrelated(
                    input.rows(), input.values(), input.terms(), expressions.and(List.of(having, condition)));
        }
        List<RexNode> lifted = new ArrayList<>(input.terms());
        List<RexNode> kept = new ArrayList<>();
        for (RexNode term : Terms.of(expressions, condition)) {
            // A lifted term may be what guards one that can fail.
            (correlation.occursIn(term) || Failures.canFail(term) ? lifted : kept).add(term);
        }
        return new Uncorrelated(algebra.filter(input.rows(), kept), input.values(), lifted, null);
    }

    private Optional<Uncorrelated> aggregate(Uncorrelated input, Aggregate aggregate) {
        // These would be computed on all rows, also on those that no outer row asks for.
        if (correlation.occursInAny(input.values()) || input.values().stream().anyMatch(Failures::canFail)) {
            return Optional.empty();
        }
        List<RexNode> columns = new ArrayList<>(input.values());
        List<RexNode> terms = new ArrayList<>();
        for (RexNode term : input.terms()) {
            List<RexNode> sides = term.isA(SqlKind.EQUALS) ? Terms.operands(term) : List.of();
            int inner = Iterables.indexOf(sides, side -> !correlation.occursIn(side) && !Failures.canFail(side));
            if (inner < 0 || !Terms.columnsOf(sides.get(1 - inner)).isEmpty()) {
                return Optional.empty();
            }
            RexNode key =
                    expressions.ref(aggregate.getGroupCount() + terms.size(), Expressions.typeOf(sides.get(inner)));
            terms.add(expressions.compare(SqlKind.EQUALS, key, sides.get(1 - inner)));
            columns.add(sides.get(inner));
        }
        RelNode groups = algebra.aggregate(
                Bound.project(algebra, input.rows(), columns),
                aggregate
                        .getGroupSet()
                        .union(ImmutableBitSet.range(input.values().size(), columns.size())),
                aggregate.getAggCallList());
        List<RexNode> values = new ArrayList<>(Bound.fields(groups));
        values.subList(aggregate.getGroupCount(), aggregate.getGroupCount() + terms.size())
                .clear();
        return Optional.of(
                aggregate.getGroupCount() > 0
                        ? new Uncorrelated(groups, values, terms, null)
                        : new Uncorrelated(
                                groups,
                                DomainJoin.withZeroCounts(expressions, aggregate, values),
                                terms,
                                expressions.bool(true)));
    }

    private Optional<Uncorrelated> join(Uncorrelated left, Uncorrelated right, Joining.Match written) {
        Joining.Kind kind = written.kind();
        int leftWidth = left.rows().getRowType().getFieldCount();
        Rewriter shift = Rewriter.moving(expressions, column -> leftWidth + column);
        List<RexNode> values = new ArrayList<>(left.values());
        values.addAll(shift.apply(right.values()));
        if (kind == Joining.Kind.INNER) {
            List<RexNode> terms = new ArrayList<>(left.terms());
            terms.addAll(shift.apply(right.terms()));
            RelNode pairs = algebra.join(left.rows(), right.rows(), written.withCondition(expressions.bool(true)));
            return Optional.of(filter(new Uncorrelated(pairs, values, terms, null), written.condition()));
        }
        Joining.Match match = written.rewritten(Rewriter.substituting(expressions, values::get));
        // A SINGLE join's check, too, must not see the rows that the lifted terms would drop.
        if (kind.keepsUnmatchedRight()
                || kind == Joining.Kind.SINGLE
                || !right.equals(Uncorrelated.of(right.rows()))
                || Stream.of(match.condition(), match.test())
                        .anyMatch(part -> correlation.occursIn(part) || Failures.canFail(part))) {
            return Optional.empty();
        }
        RelNode joined = algebra.join(left.rows(), right.rows(), match);
        List<RexNode> yielded = new ArrayList<>(left.values());
        yielded.addAll(
                Bound.fields(joined).subList(leftWidth, joined.getRowType().getFieldCount()));
        return Optional.of(new Uncorrelated(joined, yielded, left.terms(), null));
    }
}
