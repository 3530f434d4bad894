package dev.daybook.planner.query;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds UNION, INTERSECT, EXCEPT and VALUES. Columns take a common type by the rule that CASE has for its branches. */
final class SetBinder {
    private final Binding binding;
    private final Algebra algebra;
    private final Binder binder;

    SetBinder(Binding binding, Binder binder) {
        this.binding = binding;
        this.algebra = binding.algebra();
        this.binder = binder;
    }

    Bound bind(SetOp operation) {
        List<String> names = operation.getRowType().getFieldNames();
        List<Bound> inputs = aligned(inputsOf(operation).map(binder::bind).toList(), names);
        if (operation.kind == SqlKind.UNION) {
            RelNode all = inputs.stream().allMatch(SetBinder::isConstantRow)
                    ? literals(inputs, names)
                    : algebra.union(stored(inputs, names));
            return Bound.of(
                    operation.all ? all : algebra.aggregate(all, ImmutableBitSet.range(names.size()), List.of()));
        }
        List<RelNode> sides = stored(inputs, names);
        return Bound.of(
                operation.kind == SqlKind.INTERSECT
                        ? algebra.intersect(sides.get(0), sides.get(1), operation.all, binding.site())
                        : algebra.except(sides.get(0), sides.get(1), operation.all, binding.site()));
    }

    private static Stream<RelNode> inputsOf(SetOp operation) {
        return operation.getInputs().stream()
                .flatMap(input ->
                        (operation instanceof Union && input instanceof Union union && union.all == operation.all)
                                ? inputsOf(union)
                                : Stream.of(input));
    }

    List<Bound> aligned(List<Bound> inputs, List<String> names) {
        List<List<RexNode>> columns = IntStream.range(0, names.size())
                .mapToObj(column -> alike(
                        inputs.stream()
                                .map(input -> binding.usable(input.values().get(column), input.node()))
                                .toList(),
                        names.get(column)))
                .toList();
        return IntStream.range(0, inputs.size())
                .mapToObj(input -> new Bound(
                        inputs.get(input).node(),
                        columns.stream().map(column -> column.get(input)).toList()))
                .toList();
    }

    private List<RexNode> alike(List<RexNode> values, String column) {
        Expressions expressions = binding.expressions();
        try {
            List<RexNode> unified = expressions.unify(values, binding.site());
            ColumnType widest = Expressions.widest(unified);
            return unified.stream()
                    .map(value -> expressions.cast(value, widest, binding.site()))
                    .toList();
        } catch (TypingException e) {
            Site site = binding.site();
            throw e.at(new Site(0, "column \"" + column + "\" of " + site.subject(), site.text()), 0, 0)
                    .toException();
        }
    }

    private static boolean isConstantRow(Bound input) {
        return input.node() instanceof org.apache.calcite.rel.core.Values rows
                && rows.getTuples().size() == 1
                && input.values().stream().allMatch(RexLiteral.class::isInstance);
    }

    private RelNode literals(List<Bound> rows, List<String> names) {
        return algebra.literals(
                Algebra.columns(stored(rows.subList(0, 1), names).get(0)),
                rows.stream()
                        .map(row -> row.values().stream()
                                .map(RexLiteral.class::cast)
                                .toList())
                        .toList());
    }

    private List<RelNode> stored(List<Bound> inputs, List<String> names) {
        return inputs.stream()
                .map(input -> Bound.project(algebra, input.node(), input.values(), names))
                .toList();
    }
}
