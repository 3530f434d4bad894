package dev.daybook.rules;

import com.google.common.collect.Iterables;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** Orders a tree's joins once, from its leaves up, and puts the smaller input of each on the side that is held in memory. */
final class JoinOrder {
    /** A semi join holds only keys of its right input, but would have to hold whole rows of its left. */
    private static final int COST_OF_A_ROW_IN_KEYS = 4;

    private final Algebra algebra;
    private final Expressions expressions;

    private record Ordered(RelNode node, Estimate estimate) {}

    JoinOrder(Algebra algebra) {
        this.algebra = algebra;
        this.expressions = algebra.expressions();
    }

    RelNode apply(RelNode root) {
        return hasJoin(root) ? order(root).node() : root;
    }

    private static boolean hasJoin(RelNode node) {
        return node instanceof Joining || node.getInputs().stream().anyMatch(JoinOrder::hasJoin);
    }

    private Ordered order(RelNode node) {
        if (node instanceof Joining join) {
            return switch (join.match().kind()) {
                case INNER, SEMI, ANTI -> new Cluster(join).ordered();
                default -> smallerOnTheRight(order(join.getLeft()), order(join.getRight()), join.match());
            };
        }
        List<Ordered> inputs = node.getInputs().stream().map(this::order).toList();
        List<RelNode> nodes = inputs.stream().map(Ordered::node).toList();
        return new Ordered(
                nodes.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), nodes),
                Estimate.of(node, inputs.stream().map(Ordered::estimate).toList()));
    }

    private Ordered smallerOnTheRight(Ordered left, Ordered right, Joining.Match match) {
        int leftWidth = width(left.node());
        int rightWidth = width(right.node());
        Estimate estimate = Estimate.join(left.estimate(), right.estimate(), leftWidth, match);
        Joining.Kind mirrored = switch (match.kind()) {
            case LEFT -> Joining.Kind.RIGHT;
            case RIGHT -> Joining.Kind.LEFT;
            case FULL -> Joining.Kind.FULL;
            case SEMI -> Joining.Kind.RIGHT_SEMI;
            case ANTI -> Joining.Kind.RIGHT_ANTI;
            default -> null;
        };
        if (mirrored == null
                || left.estimate().rows() * (mirrored.yieldsLeftColumns() ? 1 : COST_OF_A_ROW_IN_KEYS)
                        >= right.estimate().rows()) {
            return new Ordered(algebra.join(left.node(), right.node(), match), estimate);
        }
        IntUnaryOperator moved = column -> column < leftWidth ? column + rightWidth : column - leftWidth;
        RelNode swapped = algebra.join(
                right.node(),
                left.node(),
                mirrored,
                Rewriter.moving(expressions, moved).apply(match.condition()),
                match.site());
        return new Ordered(
                mirrored.yieldsLeftColumns()
                        ? algebra.pick(
                                swapped,
                                IntStream.range(0, leftWidth + rightWidth)
                                        .map(moved)
                                        .boxed()
                                        .toList())
                        : swapped,
                estimate);
    }

    private static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    /** Inner joins, under any semi and anti joins. Those are filters, which go to the place with the fewest rows to test. */
    private final class Cluster {
        private final Site site;
        private final List<JoinGraph.Part> inputs = new ArrayList<>();
        private final List<RexNode> terms = new ArrayList<>();
        private final Deque<Joining> tests = new ArrayDeque<>();
        private int width;

        Cluster(Joining top) {
            site = top.match().site();
            RelNode node = top;
            while (node instanceof Joining join
                    && (join.match().kind() == Joining.Kind.SEMI || join.match().kind() == Joining.Kind.ANTI)) {
                tests.push(join);
                node = join.getLeft();
            }
            add(node);
        }

        private void add(RelNode node) {
            int first = width;
            if (node instanceof Joining join && join.match().kind() == Joining.Kind.INNER) {
                add(join.getLeft());
                add(join.getRight());
                terms.addAll(Rewriter.moving(expressions, column -> first + column)
                        .apply(Terms.of(expressions, join.match().condition())));
            } else {
                Ordered input = order(node);
                width += width(node);
                inputs.add(new JoinGraph.Part(input.node(), input.estimate(), ImmutableIntList.range(first, width)));
            }
        }

        Ordered ordered() {
            List<Joining> late = new ArrayList<>();
            double joinedRows = tests.isEmpty() ? 0 : joined().estimate().rows();
            for (Joining test : tests) {
                RexNode condition = test.match().condition();
                ImmutableBitSet read = Terms.columnsOf(condition).get(0, width);
                int place = Iterables.indexOf(
                        inputs, input -> ImmutableBitSet.of(input.columns()).contains(read));
                if (place >= 0 && inputs.get(place).estimate().rows() <= joinedRows && !Failures.canFail(condition)) {
                    inputs.set(place, tested(inputs.get(place), test));
                } else {
                    late.add(test);
                }
            }
            JoinGraph.Part result = joined();
            for (Joining test : late) {
                result = tested(result, test);
            }
            List<Integer> columns = result.columns();
            Estimate estimate = result.estimate();
            List<Integer> positions =
                    IntStream.range(0, width).mapToObj(columns::indexOf).toList();
            return new Ordered(
                    algebra.pick(result.node(), positions),
                    new Estimate(estimate.rows(), column -> estimate.column(positions.get(column))));
        }

        private JoinGraph.Part joined() {
            return new JoinGraph(algebra, inputs, terms, site).join();
        }

        private JoinGraph.Part tested(JoinGraph.Part part, Joining test) {
            List<Integer> columns = part.columns();
            Rewriter moved = Rewriter.moving(
                    expressions, column -> column < width ? columns.indexOf(column) : column - width + columns.size());
            Ordered kept = smallerOnTheRight(
                    new Ordered(part.node(), part.estimate()),
                    order(test.getRight()),
                    test.match().rewritten(moved));
            return new JoinGraph.Part(kept.node(), kept.estimate(), columns);
        }
    }
}
