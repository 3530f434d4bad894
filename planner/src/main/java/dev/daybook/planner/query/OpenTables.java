package dev.daybook.planner.query;

import com.google.common.collect.Sets;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Expectation;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/** The tables of one execution of a query, each opened once, and the trees that their rows depend on. */
final class OpenTables {
    private final QueryCatalog catalog;
    private final Algebra algebra;
    private final Map<TableName, Plan> opened = new LinkedHashMap<>();
    private int lastSharedId;

    OpenTables(QueryCatalog catalog, Algebra algebra) {
        this.catalog = catalog;
        this.algebra = algebra;
    }

    RelNode rows(TableName name) {
        return rowsOf(opened.computeIfAbsent(name, first -> renumbered(catalog.open(name, algebra))));
    }

    List<String> columnNames(TableName name) {
        return rows(name).getRowType().getFieldNames();
    }

    /** A query's plan: the trees and expectations of the tables that it still reads, and then its own tree. */
    Plan plan(RelNode query) {
        Set<RelNode> nodes = Sets.newIdentityHashSet();
        collect(query, nodes);
        List<Tree> trees = new ArrayList<>();
        List<Expectation> expectations = new ArrayList<>();
        for (Plan table : opened.values()) {
            if (nodes.contains(rowsOf(table))) {
                trees.addAll(table.trees().subList(0, table.trees().size() - 1));
                expectations.addAll(table.expectations());
            }
        }
        trees.add(Tree.returning(query));
        return new Plan(trees, expectations);
    }

    private static void collect(RelNode node, Set<RelNode> nodes) {
        if (nodes.add(node)) {
            node.getInputs().forEach(input -> collect(input, nodes));
        }
    }

    private static RelNode rowsOf(Plan table) {
        return Util.last(table.trees()).root();
    }

    /** Each pipeline numbers its shared trees from 1. */
    private Plan renumbered(Plan plan) {
        int offset = lastSharedId;
        List<Tree> trees = new ArrayList<>();
        for (Tree tree : plan.trees()) {
            Tree.Target target = tree.target();
            if (target instanceof Tree.Shared shared) {
                lastSharedId = Math.max(lastSharedId, offset + shared.id());
                target = new Tree.Shared(offset + shared.id());
            }
            trees.add(new Tree(renumbered(tree.root(), offset), tree.span(), target));
        }
        return plan.withTrees(trees);
    }

    private RelNode renumbered(RelNode node, int offset) {
        if (node instanceof SharedRef ref) {
            return algebra.sharedRef(offset + ref.sharedId(), ref.getRowType());
        }
        List<RelNode> inputs = node.getInputs().stream()
                .map(input -> renumbered(input, offset))
                .toList();
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }
}
