package dev.daybook.rules;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Joining;
import dev.daybook.planner.plan.Limit;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.plan.Windowing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Makes a shared tree of each grouping that a query has more than once, as it does when it uses a WITH twice. */
final class RepeatedAggregates {
    private final Algebra algebra;
    private final List<Tree> trees;
    private final Multiset<Object> uses = HashMultiset.create();
    private final Map<Object, RelNode> references = new HashMap<>();

    private RepeatedAggregates(Algebra algebra, List<Tree> earlier) {
        this.algebra = algebra;
        this.trees = new ArrayList<>(earlier);
    }

    /** The earlier trees, any new ones, and the query. */
    static List<Tree> share(Algebra algebra, List<Tree> earlier, Tree query) {
        RepeatedAggregates repeated = new RepeatedAggregates(algebra, earlier);
        repeated.count(query.root());
        RelNode root = repeated.replace(query.root());
        repeated.trees.add(query.withRoot(root));
        return repeated.trees;
    }

    private void count(RelNode node) {
        boolean isRepeat = identity(node).map(key -> uses.add(key, 1) > 0).orElse(false);
        if (!isRepeat && runsOnce(node)) {
            node.getInputs().forEach(this::count);
        }
    }

    private RelNode replace(RelNode node) {
        Object key = identity(node).filter(each -> uses.count(each) > 1).orElse(null);
        if (key == null) {
            return runsOnce(node) ? withInputsReplaced(node) : node;
        }
        RelNode reference = references.get(key);
        if (reference == null) {
            reference = addTree(withInputsReplaced(node));
            references.put(key, reference);
        }
        return renamed(reference, node.getRowType().getFieldNames());
    }

    private RelNode withInputsReplaced(RelNode node) {
        List<RelNode> inputs = node.getInputs().stream().map(this::replace).toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    private RelNode addTree(RelNode rows) {
        int id = 1
                + trees.stream()
                        .mapToInt(tree -> tree.target() instanceof Tree.Shared shared ? shared.id() : 0)
                        .max()
                        .orElse(0);
        RelNode root = renamed(rows, SqlValidatorUtil.uniquify(rows.getRowType().getFieldNames(), false));
        trees.add(new Tree(root, new Tree.Span(0, 0), new Tree.Shared(id)));
        return algebra.sharedRef(id, root.getRowType());
    }

    private RelNode renamed(RelNode rows, List<String> names) {
        return algebra.project(
                rows,
                IntStream.range(0, names.size())
                        .mapToObj(column -> Algebra.field(rows, column))
                        .toList(),
                names);
    }

    /** Equal for groupings that give the same rows. A digest knows a table only by its name, which versions share. */
    private static Optional<Object> identity(RelNode node) {
        List<SourceTable> tables = new ArrayList<>();
        return node instanceof Aggregate && collectTables(node, tables)
                ? Optional.of(List.of(node.getRelDigest(), tables))
                : Optional.empty();
    }

    /** False if some node is not known to be told apart by its digest. */
    private static boolean collectTables(RelNode node, List<SourceTable> tables) {
        return node instanceof DatasetScan scan
                ? tables.add(scan.request().table())
                : isPlain(node) && node.getInputs().stream().allMatch(input -> collectTables(input, tables));
    }

    private static boolean isPlain(RelNode node) {
        return node instanceof Filter
                || node instanceof Project
                || node instanceof Aggregate
                || node instanceof Joining
                || node instanceof Union;
    }

    /** Whether the node is known to read its inputs once, within the query's own dataflow. */
    private static boolean runsOnce(RelNode node) {
        return isPlain(node) || node instanceof Sort || node instanceof Limit || node instanceof Windowing;
    }
}
