package dev.daybook.rules;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Inner joins taken apart into their inputs and terms, and put together again greedily: the smallest result first. */
final class JoinGraph {
    private final Algebra algebra;
    private final Expressions expressions;
    private final List<RexNode> pending;
    private final List<Part> inputs;

    /** Sets of equal columns, one of each input at most. Any one equality joins two parts, whichever were written. */
    private final List<ImmutableBitSet> linked;

    private final Site site;

    /**
     * Some of the inputs, joined.
     *
     * @param columns the position that each of its columns has among those of all inputs
     */
    record Part(RelNode node, Estimate estimate, List<Integer> columns) {}

    private record Candidate(
            Part left, Part right, List<RexNode> used, Joining.Match match, int rank, Estimate estimate) {}

    JoinGraph(Algebra algebra, List<Part> inputs, List<RexNode> terms, Site site) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
        this.pending = new ArrayList<>(terms);
        this.inputs = inputs;
        this.linked = new EqualColumns(terms)
                .sets().stream()
                        .filter(set -> inputs.stream()
                                .allMatch(input -> input.columns().stream()
                                                .filter(set::get)
                                                .count()
                                        <= 1))
                        .toList();
        pending.removeIf(
                term -> EqualColumns.equates(term) && linked.stream().anyMatch(Terms.columnsOf(term)::intersects));
        this.site = site;
    }

    /** Whether a term equates values that could come from two inputs. */
    static boolean isKey(RexNode term) {
        if (!term.isA(SqlKind.EQUALS)) {
            return false;
        }
        ImmutableBitSet one = Terms.columnsOf(Terms.operands(term).get(0));
        ImmutableBitSet other = Terms.columnsOf(Terms.operands(term).get(1));
        return !one.isEmpty() && !other.isEmpty() && !one.intersects(other);
    }

    /** An instance joins once. */
    Part join() {
        List<Part> parts = new ArrayList<>(inputs);
        while (parts.size() > 1) {
            List<Candidate> candidates = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                for (Part later : parts.subList(i + 1, parts.size())) {
                    boolean inOrder =
                            parts.get(i).estimate().rows() >= later.estimate().rows();
                    candidates.add(
                            inOrder
                                    ? pair(parts.get(i), later, parts.size() == 2)
                                    : pair(later, parts.get(i), parts.size() == 2));
                }
            }
            Candidate best = Collections.min(
                    candidates,
                    Comparator.comparingInt(Candidate::rank)
                            .thenComparingDouble(each -> each.estimate().rows()));
            pending.removeAll(best.used());
            parts.remove(best.right());
            parts.set(
                    parts.indexOf(best.left()),
                    new Part(
                            algebra.join(best.left().node(), best.right().node(), best.match()),
                            best.estimate(),
                            columns(best.left(), best.right())));
        }
        return parts.get(0);
    }

    private Candidate pair(Part left, Part right, boolean last) {
        ImmutableBitSet inLeft = ImmutableBitSet.of(left.columns());
        ImmutableBitSet inRight = ImmutableBitSet.of(right.columns());
        ImmutableBitSet inBoth = inLeft.union(inRight);
        Predicate<RexNode> hashes = term -> isKey(term)
                && Terms.operands(term).stream()
                                .map(Terms::columnsOf)
                                .filter(inLeft::contains)
                                .count()
                        == 1
                && Terms.operands(term).stream()
                                .map(Terms::columnsOf)
                                .filter(inRight::contains)
                                .count()
                        == 1;
        List<RexNode> covered = pending.stream()
                .filter(term -> inBoth.contains(Terms.columnsOf(term)))
                .toList();
        List<RexNode> safe = new ArrayList<>(
                covered.stream().filter(term -> !Failures.canFail(term)).toList());
        for (ImmutableBitSet set : linked) {
            if (set.intersects(inLeft) && set.intersects(inRight)) {
                safe.add(expressions.compare(SqlKind.EQUALS, field(left, set), field(right, set)));
            }
        }
        // A term that can fail waits for the other joins, which may drop the rows that it fails on.
        int rank = safe.stream().anyMatch(hashes) ? 0 : covered.stream().anyMatch(hashes) ? 1 : safe.isEmpty() ? 3 : 2;
        List<RexNode> used = new ArrayList<>(safe);
        covered.stream()
                .filter(term -> Failures.canFail(term) && (last || (rank == 1 && hashes.test(term))))
                .forEach(used::add);
        List<Integer> columns = columns(left, right);
        Joining.Match match = new Joining.Match(
                Joining.Kind.INNER,
                expressions.and(Rewriter.moving(expressions, columns::indexOf).apply(used)),
                expressions.bool(true),
                site);
        return new Candidate(
                left,
                right,
                used,
                match,
                rank,
                Estimate.join(left.estimate(), right.estimate(), left.columns().size(), match));
    }

    /** Of a part's columns in the set, that of the largest table, whose other keys tell most about the join. */
    private static RexNode field(Part part, ImmutableBitSet set) {
        int own = IntStream.range(0, part.columns().size())
                .filter(column -> set.get(part.columns().get(column)))
                .boxed()
                .max(Comparator.comparingDouble(
                        column -> part.estimate().column(column).tableRows()))
                .orElseThrow();
        return new RexInputRef(
                part.columns().get(own), Algebra.field(part.node(), own).getType());
    }

    private static List<Integer> columns(Part left, Part right) {
        return Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    }
}
