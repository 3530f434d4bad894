package dev.daybook.rules;

import com.google.common.collect.Lists;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Runs the rules over a plan in two phases, filters and then columns. Each phase takes the trees from last to first,
 * so that a shared tree is optimized for what its readers turned out to need.
 */
public final class Optimizer {
    private final Algebra algebra;
    private final List<RelOptRule> filterRules;
    private final List<RelOptRule> columnRules;

    public Optimizer(Algebra algebra) {
        this.algebra = algebra;
        filterRules = List.of(
                new EmptyPruneRule(algebra),
                new FilterMergeRule(algebra),
                new SoftDeleteToFilterRule(algebra),
                new FilterProjectTransposeRule(algebra),
                new FilterUnionTransposeRule(algebra),
                new FilterLookupTransposeRule(algebra),
                new FilterNumberingTransposeRule(algebra),
                new FilterWindowTransposeRule(algebra),
                new LookupConditionPushRule(algebra),
                new FilterIntoScanRule(algebra));
        columnRules = List.of(
                new ProjectMergeRule(algebra),
                new ProjectProjectTrimRule(algebra),
                new ProjectFilterTrimRule(algebra),
                new ProjectUnionTrimRule(algebra),
                new ProjectLookupTrimRule(algebra),
                new ProjectAllocationTrimRule(algebra),
                new ProjectSortTrimRule(algebra),
                new ProjectNumberingTrimRule(algebra),
                new ProjectAggregateTrimRule(algebra),
                new ProjectWindowTrimRule(algebra),
                new ProjectRereadingTrimRule(algebra),
                new JoinTrimRule(algebra, true),
                new ProjectIntoScanRule(algebra),
                new ProjectIntoSharedRefRule(algebra),
                new ProjectRemoveRule(algebra));
    }

    public Plan optimize(Plan plan) {
        return plan.withTrees(trimColumns(pushFilters(plan.trees(), List.of()), List.of(), true));
    }

    /** Leaves each window one node, for an engine that has its own ways with them. */
    public Plan optimizeForExport(Plan plan) {
        return plan.withTrees(trimColumns(pushFilters(plan.trees(), List.of()), List.of(), false));
    }

    /** Has more rules, which a run need not load, and orders the joins of the last tree between the two phases. */
    public Plan optimizeQuery(Plan plan) {
        List<Tree> trees = new ArrayList<>(pushFilters(
                plan.trees(),
                List.of(
                        new FilterMarkJoinSimplifyRule(algebra),
                        new FilterOuterJoinSimplifyRule(algebra),
                        new FilterInnerJoinTransposeRule(algebra),
                        new FilterOuterJoinTransposeRule(algebra),
                        new JoinConditionPushRule(algebra),
                        new FilterAggregateTransposeRule(algebra),
                        new FilterSortTransposeRule(algebra))));
        Tree query = trees.remove(trees.size() - 1);
        Tree ordered = query.withRoot(new JoinOrder(algebra).apply(query.root()));
        return plan.withTrees(trimColumns(
                RepeatedAggregates.share(algebra, trees, ordered),
                List.of(new JoinTrimRule(algebra, false), new ProjectLimitTrimRule(algebra)),
                true));
    }

    /** For a few rows of a pipeline: lookups are checked only for the rows that the last tree needs. */
    public Plan optimizeUnchecked(Plan plan) {
        List<Tree> trees = pushFilters(
                plan.trees(),
                List.of(
                        new UncheckedEmptyPruneRule(algebra), new FilterUncheckedTransposeRule(algebra),
                        new FilterAggregateTransposeRule(algebra), new FilterSortTransposeRule(algebra)));
        return plan.withTrees(trimColumns(trees, List.of(), true));
    }

    /** The first phase's rules, for a host's own {@code HepPlanner}, which must not merge equal nodes. */
    public List<RelOptRule> filterRules() {
        return filterRules;
    }

    /** The second phase's rules, on the same terms. */
    public List<RelOptRule> columnRules() {
        return columnRules;
    }

    private List<Tree> pushFilters(List<Tree> trees, List<RelOptRule> moreRules) {
        RuleProgram pushFilters = new RuleProgram(
                Stream.concat(filterRules.stream(), moreRules.stream()).toList());
        SharedFilters filters = new SharedFilters(algebra);
        List<Tree> result = new ArrayList<>();
        for (Tree tree : Lists.reverse(trees)) {
            RelNode root = tree.root();
            if (tree.target() instanceof Tree.Shared shared) {
                root = algebra.filter(root, filters.demandOn(shared.id()));
            }
            root = pushFilters.apply(root);
            filters.noteReaders(root);
            if (!(tree.target() instanceof Tree.Shared shared)
                    || filters.isRead(shared.id())
                    || !EmptyPruneRule.isEmpty(root)) {
                result.add(tree.withRoot(root));
            }
        }
        return Lists.reverse(result).stream()
                .map(tree -> tree.withRoot(filters.withoutSatisfiedTerms(tree.root())))
                .toList();
    }

    private List<Tree> trimColumns(List<Tree> trees, List<RelOptRule> moreRules, boolean rereads) {
        RuleProgram trimColumns = new RuleProgram(
                Stream.concat(columnRules.stream(), moreRules.stream()).toList());
        Map<Integer, Set<String>> wanted = new HashMap<>();
        List<Tree> result = new ArrayList<>();
        for (Tree tree : Lists.reverse(trees)) {
            RelNode root = tree.root();
            if (tree.target() instanceof Tree.Shared shared) {
                Set<String> names = wanted.getOrDefault(shared.id(), Set.of());
                root = algebra.narrow(
                        root,
                        ImmutableBitSet.of(root.getRowType().getFieldList().stream()
                                .filter(field -> names.contains(field.getName()))
                                .map(RelDataTypeField::getIndex)
                                .toList()));
            }
            root = trimColumns.apply(root);
            root = rereads ? new WindowPasses(algebra, trimColumns).apply(root) : root;
            noteColumns(root, wanted);
            result.add(tree.withRoot(root));
        }
        return Lists.reverse(result);
    }

    private static void noteColumns(RelNode node, Map<Integer, Set<String>> wanted) {
        if (node instanceof SharedRef ref) {
            wanted.computeIfAbsent(ref.sharedId(), id -> new HashSet<>())
                    .addAll(ref.getRowType().getFieldNames());
        }
        node.getInputs().forEach(input -> noteColumns(input, wanted));
    }
}
