package dev.daybook.planner.lowering;

import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Rows with system and business columns: the working dataset at some point, or a dataset just loaded.
 *
 * @param node has the columns first, and may have more after them, such as a lookup's
 * @param columns the system columns in their own order, then the business columns
 */
record Rows(Algebra algebra, RelNode node, List<Column> columns) {
    private static final int SYSTEM_COLUMNS = SystemColumn.values().length;

    static List<Column> systemColumns() {
        return Arrays.stream(SystemColumn.values()).map(SystemColumn::column).toList();
    }

    @SuppressWarnings("EnumOrdinal") // the columns are laid out in the enum's order
    static int position(SystemColumn column) {
        return column.ordinal();
    }

    List<Column> businessColumns() {
        return columns.subList(SYSTEM_COLUMNS, columns.size());
    }

    /** The names as outputs and messages list them: business columns first. */
    List<String> names() {
        return Stream.concat(businessColumns().stream(), systemColumns().stream())
                .map(Column::name)
                .toList();
    }

    Optional<Column> find(String name) {
        int index = Column.indexOf(columns, name);
        return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
    }

    RexNode value(String name) {
        return Algebra.field(node, Column.indexOf(columns, name));
    }

    RexNode value(SystemColumn column) {
        return Algebra.field(node, position(column));
    }

    /** A reference to each column, in a list that the caller may change. */
    List<RexNode> values() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> Algebra.field(node, index))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The columns under their bare names, for expressions. */
    List<Scope.Entry> entries() {
        List<Scope.Entry> entries = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            int index = (i + SYSTEM_COLUMNS) % columns.size();
            entries.add(new Scope.Entry(null, columns.get(index).name(), Algebra.field(node, index)));
        }
        return entries;
    }

    /** Holds for the rows that are not deleted and meet the condition. */
    RexNode activeAnd(RexNode condition) {
        Expressions expressions = algebra.expressions();
        return expressions.and(List.of(expressions.not(value(SystemColumn.DELETED)), condition));
    }

    Rows withNode(RelNode newNode) {
        return new Rows(algebra, newNode, columns);
    }

    Rows where(RexNode condition) {
        return withNode(algebra.filter(node, condition));
    }

    /** The same rows with a value for each of the new columns, and nothing after them. */
    Rows project(List<Column> newColumns, List<RexNode> values) {
        return new Rows(algebra, algebra.project(node, values, Column.names(newColumns)), newColumns);
    }

    /** The same rows with one column replaced or added, and nothing after the columns. */
    Rows with(String name, RexNode value) {
        List<Column> all = new ArrayList<>(columns);
        List<RexNode> values = values();
        int index = Column.indexOf(columns, name);
        if (index < 0) {
            all.add(new Column(name, Expressions.typeOf(value)));
            values.add(value);
        } else {
            values.set(index, value);
        }
        return project(all, values);
    }

    /** A node with the columns and nothing more. */
    RelNode exactNode() {
        return algebra.narrow(node, ImmutableBitSet.range(columns.size()));
    }
}
