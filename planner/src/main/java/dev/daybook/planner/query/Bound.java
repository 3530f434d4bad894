package dev.daybook.planner.query;

import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * The typed form of a resolved node.
 *
 * @param values for each of the resolved node's columns, a column of {@code node} or a literal. Literals stay out of the rows
 *     so that the expressions above can fold them, and so that a bare NULL can still take any type
 */
record Bound(RelNode node, List<RexNode> values) {
    static Bound of(RelNode node) {
        return new Bound(node, fields(node));
    }

    static List<RexNode> fields(RelNode node) {
        return IntStream.range(0, node.getRowType().getFieldCount())
                .mapToObj(index -> Algebra.field(node, index))
                .toList();
    }

    /** A projection, whose names need not differ. A bare NULL becomes a string. */
    static RelNode project(Algebra algebra, RelNode input, List<RexNode> values, List<String> names) {
        return algebra.project(
                input,
                values.stream()
                        .map(value -> Literals.isUntyped(value)
                                ? algebra.expressions().literal(null, ColumnType.STRING)
                                : value)
                        .toList(),
                SqlValidatorUtil.uniquify(names, false));
    }

    /** A projection in which columns keep their names. */
    static RelNode project(Algebra algebra, RelNode input, List<RexNode> values) {
        return project(algebra, input, values, namesOf(input, values));
    }

    static List<String> namesOf(RelNode input, List<RexNode> values) {
        List<String> names = input.getRowType().getFieldNames();
        return values.stream()
                .map(value -> value instanceof RexInputRef ref ? names.get(ref.getIndex()) : "$value")
                .toList();
    }

    /** Computes any values on a node. */
    static Bound computing(Algebra algebra, RelNode input, List<RexNode> values, List<String> names) {
        if (values.stream().noneMatch(RexCall.class::isInstance)) {
            return new Bound(input, values);
        }
        RelNode node = project(algebra, input, values, names);
        return new Bound(
                node,
                IntStream.range(0, values.size())
                        .mapToObj(index ->
                                values.get(index) instanceof RexLiteral literal ? literal : Algebra.field(node, index))
                        .toList());
    }

    /** The same with every value in the rows, as it must be where a join can replace it by NULL. */
    Bound stored(Algebra algebra) {
        return values.stream().allMatch(RexInputRef.class::isInstance) ? this : of(project(algebra, node, values));
    }

    Bound withNode(RelNode sameColumns) {
        return new Bound(sameColumns, values);
    }

    int width() {
        return node.getRowType().getFieldCount();
    }
}
