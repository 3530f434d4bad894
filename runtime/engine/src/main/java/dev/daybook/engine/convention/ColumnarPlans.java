package dev.daybook.engine.convention;

import com.google.common.collect.Lists;
import dev.daybook.engine.flow.AssertionSink;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Numbering;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.PreviousRound;
import dev.daybook.planner.plan.Recursion;
import dev.daybook.planner.plan.Rereading;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.plan.Windowing;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;

/** Takes a logical plan into the columnar convention, and from there to a dataflow. */
public final class ColumnarPlans {
    private ColumnarPlans() {}

    public static Plan convert(Plan logical, Expressions expressions) {
        boolean asserts = logical.trees().stream().anyMatch(tree -> tree.target() instanceof Tree.Checked);
        return logical.withTrees(logical.trees().stream()
                .map(tree -> {
                    RelNode root = convert(tree.root(), expressions);
                    // A query's reader must not see a row before the assertions have been judged.
                    return tree.withRoot(
                            asserts && tree.target() instanceof Tree.Returned ? ColumnarSpool.delaying(root) : root);
                })
                .toList());
    }

    /** Each logical node has exactly one columnar form, so there is nothing for a planner to choose. */
    private static RelNode convert(RelNode node, Expressions expressions) {
        List<RelNode> inputs = node.getInputs().stream()
                .map(input -> convert(input, expressions))
                .toList();
        RelTraitSet traits = ColumnarRel.traitsFor(node);
        if (node instanceof DatasetScan scan) {
            return new ColumnarScan(scan, expressions);
        } else if (node instanceof SharedRef ref) {
            return new ColumnarSharedRef(ref);
        } else if (node instanceof org.apache.calcite.rel.core.Values values) {
            return new ColumnarValues(values);
        } else if (node instanceof Filter filter) {
            return new ColumnarFilter(traits, inputs.get(0), filter.getCondition());
        } else if (node instanceof Project project) {
            return new ColumnarProject(traits, inputs.get(0), project.getProjects(), project.getRowType());
        } else if (node instanceof Union union && union.all) {
            return new ColumnarUnion(
                    traits,
                    Lists.asList(
                            inputs.get(0),
                            inputs.stream().skip(1).map(ColumnarSpool::delaying).toArray(RelNode[]::new)));
        } else if (node instanceof Allocation allocation) {
            return new ColumnarAllocation(traits, inputs, allocation.shares(), expressions);
        } else if (node instanceof Lookup lookup) {
            return new ColumnarLookup(traits, inputs, lookup.match(), expressions);
        } else if (node instanceof Aggregate aggregate) {
            return new ColumnarAggregate(traits, inputs.get(0), aggregate.getGroupSet(), aggregate.getAggCallList());
        } else if (node instanceof Sort sort) {
            return new ColumnarSort(traits, inputs.get(0), sort.getCollation());
        } else if (node instanceof Joining join) {
            return new ColumnarJoin(traits, inputs, join.match(), expressions);
        } else if (node instanceof Limit limit) {
            return ColumnarLimit.of(inputs.get(0), limit, expressions);
        } else if (node instanceof Windowing windowing) {
            return new ColumnarWindow(traits, inputs.get(0), windowing.window(), windowing.calls());
        } else if (node instanceof Rereading) {
            return new ColumnarRereading(traits, inputs);
        } else if (node instanceof Recursion recursion) {
            return new EnumerableRepeatUnion(traits, inputs, recursion.rounds());
        } else if (node instanceof PreviousRound) {
            // Its recursion puts rows in its place.
            return node;
        } else if (node instanceof Numbering) {
            return new ColumnarNumbering(traits, inputs.get(0));
        }
        throw new IllegalArgumentException("no columnar form of " + node.getRelTypeName());
    }

    /** Wires up a converted plan. {@code sinks} is asked for each tree that is written or counted. */
    public static Dataflow dataflow(Plan columnar, BiFunction<Tree, Dataflow, Operator> sinks) {
        return dataflow(columnar, Memory.Budget.HEAP, sinks);
    }

    public static Dataflow dataflow(Plan columnar, Memory.Budget budget, BiFunction<Tree, Dataflow, Operator> sinks) {
        Dataflow flow = new Dataflow(budget);
        Set<Integer> early = EarlyTrees.of(columnar);
        for (Tree tree : columnar.trees()) {
            flow.startTree(tree.span().first());
            if (tree.target() instanceof Tree.Checked checked) {
                AssertionSink assertion = new AssertionSink(checked, Algebra.columns(tree.root()));
                ColumnarRel.implement(tree.root(), flow, assertion);
                flow.judge(assertion);
                continue;
            }
            Operator sink = tree.target() instanceof Tree.Shared shared
                    ? flow.share(shared.id(), tree.root().getRowType().getFieldNames())
                    : sinks.apply(tree, flow);
            Runnable addStages = () -> ColumnarRel.implement(tree.root(), flow, sink);
            if (tree.target() instanceof Tree.Shared shared && early.contains(shared.id())) {
                flow.prepareShared(shared.id(), addStages);
            } else {
                addStages.run();
            }
        }
        return flow;
    }
}
