package dev.daybook.planner.query;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/** One subquery of an expression, as a join to the rows that the expression is computed on. */
final class Subquery {
    private final Binding binding;
    private final Algebra algebra;
    private final Expressions expressions;

    /** The outer column that each placeholder stands for. */
    private final Map<RexNode, RexNode> outerColumns = new LinkedHashMap<>();

    private final Uncorrelated inner;

    /** {@code arguments} are columns of {@code outer}, literals, or the placeholders of a query further out.
     *
     * @param guarded whether it is a value that some rows may skip
     */
    Subquery(Binding binding, RelNode resolved, List<RexNode> arguments, RelNode outer, boolean guarded) {
        this.binding = binding;
        this.algebra = binding.algebra();
        this.expressions = binding.expressions();
        List<RexNode> passed = new ArrayList<>();
        for (RexNode argument : arguments) {
            passed.add(argument instanceof RexInputRef ? binding.placeholder(argument) : argument);
            if (argument instanceof RexInputRef) {
                outerColumns.put(Util.last(passed), argument);
            }
        }
        Bound written = new Binder(binding.inSubquery(passed)).bind(resolved);
        Bound bound = guarded
                        && written.values().size() == 1
                        && !Literals.isUntyped(written.values().get(0))
                        && !PredicateLifting.isTotal(written.node())
                ? SoleValue.of(written, binding)
                : written;
        Correlation correlation = new Correlation(outerColumns.keySet());
        inner = new PredicateLifting(algebra, correlation)
                .lift(bound.node())
                .orElseGet(() -> new DomainJoin(binding, correlation, outer, outerColumns).uncorrelate(bound.node()))
                .selecting(bound.values(), expressions);
    }

    /** The outer rows with more columns after theirs, and on those the one value that {@code use} asks for. */
    Bound join(RelNode outer, Meaning use, List<RexNode> sought) {
        int width = outer.getRowType().getFieldCount();
        Rewriter paired = after(width);
        RexNode condition = expressions.and(paired.apply(inner.terms()));
        List<RexNode> values = paired.apply(inner.values());
        if (use instanceof Meaning.Scalar scalar) {
            checkWidth(1, scalar.position());
            return scalar(outer, condition, values.get(0), paired);
        }
        RexNode test = use instanceof Meaning.Some some ? comparison(some, sought, values) : expressions.bool(true);
        RelNode joined;
        RexNode found;
        RexNode having = inner.having();
        if (having == null) {
            joined = algebra.join(
                    outer, inner.rows(), new Joining.Match(Joining.Kind.MARK, condition, test, binding.site()));
            found = Algebra.field(joined, width);
        } else {
            joined = withTotals(outer, condition);
            found = expressions.caseWhen(paired.apply(having), test, expressions.bool(false));
        }
        return new Bound(
                joined, List.of(use instanceof Meaning.Some some && some.negated() ? expressions.not(found) : found));
    }

    /** As a LATERAL query: the pairs of each outer row with the rows that it has. */
    Bound innerJoin(Bound outer) {
        Rewriter paired = after(outer.width());
        RexNode condition = expressions.and(paired.apply(inner.terms()));
        RexNode having = inner.having();
        RelNode rows = having == null
                ? algebra.filter(
                        algebra.join(
                                outer.node(), inner.rows(), Joining.Kind.INNER, expressions.bool(true), binding.site()),
                        condition)
                : algebra.filter(withTotals(outer.node(), condition), paired.apply(having));
        return computed(outer, rows, paired.apply(inner.values()));
    }

    /** The same, with NULLs for an outer row that has no pair for which {@code on} holds. */
    Bound leftJoin(Bound outer, Function<Bound, RexNode> on) {
        Rewriter paired = after(outer.width());
        RexNode condition = expressions.and(paired.apply(inner.terms()));
        List<RexNode> values = paired.apply(inner.values());
        RelNode totals = withTotals(outer.node(), condition);
        RexNode matches = on.apply(new Bound(totals, concat(outer, values)));
        RexNode having = inner.having();
        RelNode rows = having != null
                ? totals
                : algebra.join(
                        outer.node(),
                        marked(),
                        Joining.Kind.LEFT,
                        expressions.and(List.of(condition, matches)),
                        binding.site());
        RexNode found = having != null
                ? expressions.and(List.of(paired.apply(having), matches))
                : Util.last(Bound.fields(rows));
        return computed(
                outer,
                rows,
                values.stream()
                        .map(value -> onlyIf(found, value, rows).values().get(0))
                        .toList());
    }

    private Bound computed(Bound outer, RelNode rows, List<RexNode> own) {
        List<RexNode> values = concat(outer, own);
        return Bound.computing(algebra, rows, values, Bound.namesOf(rows, values));
    }

    private static List<RexNode> concat(Bound outer, List<RexNode> own) {
        return Stream.concat(outer.values().stream(), own.stream()).toList();
    }

    /** Rewrites for the subquery's rows, joined to outer ones of the given width. */
    private Rewriter after(int width) {
        return new Rewriter(
                expressions,
                node -> node instanceof RexInputRef column
                        ? new RexInputRef(width + column.getIndex(), column.getType())
                        : outerColumns.get(node));
    }

    private RelNode marked() {
        return algebra.extend(inner.rows(), expressions.bool(true), "$found");
    }

    private Bound scalar(RelNode outer, RexNode condition, RexNode written, Rewriter paired) {
        RexNode having = inner.having();
        if (having != null) {
            return onlyIf(paired.apply(having), written, withTotals(outer, condition));
        }
        if (written instanceof RexInputRef column
                && column.getIndex() >= outer.getRowType().getFieldCount()) {
            return new Bound(
                    algebra.join(outer, inner.rows(), Joining.Kind.SINGLE, condition, binding.site()),
                    List.of(written));
        }
        RelNode joined = algebra.join(outer, marked(), Joining.Kind.SINGLE, condition, binding.site());
        return onlyIf(Util.last(Bound.fields(joined)), written, joined);
    }

    private Bound onlyIf(RexNode found, RexNode value, RelNode rows) {
        return new Bound(
                rows,
                List.of(
                        Literals.isUntyped(value)
                                ? value
                                : expressions.caseWhen(
                                        found, value, expressions.literal(null, Expressions.typeOf(value)))));
    }

    private RelNode withTotals(RelNode outer, RexNode condition) {
        return algebra.join(
                outer,
                inner.rows(),
                inner.terms().isEmpty() ? Joining.Kind.INNER : Joining.Kind.LEFT,
                condition,
                binding.site());
    }

    private RexNode comparison(Meaning.Some some, List<RexNode> sought, List<RexNode> values) {
        checkWidth(sought.size(), some.position());
        return binding.at(
                some.position(),
                () -> expressions.and(IntStream.range(0, sought.size())
                        .mapToObj(column ->
                                expressions.compare(some.comparison(), sought.get(column), values.get(column)))
                        .toList()));
    }

    private void checkWidth(int expected, SqlParserPos position) {
        int actual = inner.values().size();
        if (actual != expected) {
            throw binding.text()
                    .fault(
                            position,
                            TypingException.invalid(
                                    "has a subquery of " + actual + (actual == 1 ? " column" : " columns")
                                            + " where it needs " + expected,
                                    ""));
        }
        inner.values().forEach(value -> binding.usable(value, inner.rows()));
    }
}
