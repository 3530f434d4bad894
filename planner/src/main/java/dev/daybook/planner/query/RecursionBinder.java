package dev.daybook.planner.query;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.PreviousRound;
import dev.daybook.planner.plan.Recursion;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/** Binds a recursive WITH query. Its columns widen until a round's values fit them, so that no round loses digits. */
final class RecursionBinder {
    private final Binding binding;
    private final Algebra algebra;
    private final Binder binder;

    RecursionBinder(Binding binding, Binder binder) {
        this.binding = binding;
        this.algebra = binding.algebra();
        this.binder = binder;
    }

    Bound bind(Meaning.Recursive query, Union union) {
        List<String> names = query.columns().isEmpty() ? union.getRowType().getFieldNames() : query.columns();
        Recursion.Rounds rounds =
                new Recursion.Rounds(binding.placeholders().getAndIncrement(), query.name(), union.all, binding.site());
        Bound first = binder.bind(union.getInput(0));
        while (true) {
            RelNode start = Bound.project(algebra, first.node(), first.values(), names);
            binding.previousRounds().put(query, previous(new PreviousRound(start, rounds), first.values()));
            List<Bound> both =
                    new SetBinder(binding, binder).aligned(List.of(first, binder.bind(union.getInput(1))), names);
            List<RexNode> needed = both.get(0).values();
            if (first.values().stream().noneMatch(Literals::isUntyped)
                    && types(needed).equals(types(first.values()))) {
                RelNode next =
                        Bound.project(algebra, both.get(1).node(), both.get(1).values(), names);
                return Bound.of(new Recursion(start.getTraitSet(), start, next, rounds));
            }
            first = new Bound(
                    first.node(), needed.stream().map(this::withAllDigits).toList());
        }
    }

    /** A column that starts as a bare NULL takes its type from the later rounds. */
    private static Bound previous(RelNode rows, List<RexNode> first) {
        return new Bound(
                rows,
                IntStream.range(0, first.size())
                        .mapToObj(column ->
                                Literals.isUntyped(first.get(column)) ? first.get(column) : Algebra.field(rows, column))
                        .toList());
    }

    private RexNode withAllDigits(RexNode value) {
        ColumnType type = Expressions.typeOf(value);
        return type.kind() == ColumnType.Kind.DECIMAL
                ? binding.expressions()
                        .cast(value, ColumnType.decimal(ColumnType.MAX_PRECISION, type.scale()), binding.site())
                : value;
    }

    private static List<ColumnType> types(List<RexNode> values) {
        return values.stream().map(Expressions::typeOf).toList();
    }
}
