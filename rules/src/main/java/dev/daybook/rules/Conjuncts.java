package dev.daybook.rules;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the terms that a condition implies, so that more of it can move. */
final class Conjuncts {
    private final Expressions expressions;

    Conjuncts(Expressions expressions) {
        this.expressions = expressions;
    }

    /** Its terms, with what all branches of an OR have in common taken out of it. */
    List<RexNode> factored(RexNode condition) {
        Set<RexNode> terms = new LinkedHashSet<>();
        for (RexNode term : Terms.of(expressions, condition)) {
            List<List<RexNode>> branches = branches(term);
            Set<RexNode> common = new LinkedHashSet<>(branches.get(0));
            branches.forEach(common::retainAll);
            terms.addAll(common);
            terms.addAll(Terms.of(expressions, keeping(branches, part -> !common.contains(part))));
        }
        return List.copyOf(terms);
    }

    /** For each OR that reads more than the given columns, the weaker one that reads only those. */
    List<RexNode> weakenedTo(ImmutableBitSet columns, List<RexNode> terms) {
        Predicate<RexNode> within = term -> columns.contains(Terms.columnsOf(term));
        return terms.stream()
                .filter(within.negate())
                .map(term -> keeping(branches(term), within.and(part -> !Failures.canFail(part))))
                .filter(term -> !term.isAlwaysTrue())
                .toList();
    }

    /** Each term on one column, restated for the columns that {@code equalities} make equal to it. */
    List<RexNode> restated(List<RexNode> terms, List<RexNode> equalities) {
        EqualColumns equal = new EqualColumns(equalities);
        List<RexNode> restated = new ArrayList<>();
        for (RexNode term : terms) {
            ImmutableBitSet read = Terms.columnsOf(term);
            if (read.cardinality() == 1 && !Failures.canFail(term)) {
                for (int other : equal.of(read.nth(0)).except(read)) {
                    restated.add(Rewriter.moving(expressions, column -> other).apply(term));
                }
            }
        }
        return restated;
    }

    /** Whether some term cannot be TRUE when all of the given columns are NULL. */
    boolean rejectNulls(List<RexNode> terms, ImmutableBitSet columns) {
        Rewriter nulls = new Rewriter(
                expressions,
                node -> node instanceof RexInputRef column && columns.get(column.getIndex())
                        ? expressions.literal(null, Expressions.typeOf(column))
                        : null);
        return terms.stream()
                .flatMap(term -> Terms.of(expressions, nulls.apply(term)).stream())
                .anyMatch(Terms::isNeverTrue);
    }

    private List<List<RexNode>> branches(RexNode term) {
        return term.isA(SqlKind.OR)
                ? Terms.operands(term).stream()
                        .map(branch -> Terms.of(expressions, branch))
                        .toList()
                : List.of(List.of(term));
    }

    private RexNode keeping(List<List<RexNode>> branches, Predicate<RexNode> kept) {
        return expressions.or(branches.stream()
                .map(parts -> expressions.and(parts.stream().filter(kept).toList()))
                .toList());
    }
}
