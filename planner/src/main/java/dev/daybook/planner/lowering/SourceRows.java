package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Aggregation;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Rows that an operation brings in: a dataset's, or one for each group of other rows.
 *
 * @param columns their values, on the columns of {@code node}; system columns are among them
 * @param position tells the rows apart
 */
record SourceRows(RelNode node, List<Supplied> columns, RexNode position) {
    /** A dataset's active rows that meet the selector, aggregated if asked. */
    static SourceRows of(
            DatasetLowering.Loaded loaded,
            @Nullable Text selector,
            @Nullable Aggregation aggregation,
            Header header,
            Session session) {
        Rows rows = OperationWindows.select(header, selector, loaded.rows(), session)
                .selected();
        if (aggregation != null) {
            return GroupingLowering.lower(
                    aggregation, rows, "dataset \"" + loaded.dataset().id() + "\"", header, session);
        }
        List<Supplied> columns = new ArrayList<>();
        for (Scope.Entry entry : rows.entries()) {
            Text name = new Text("column", entry.name(), loaded.site().text().location());
            columns.add(new Supplied(name, header.site(name), entry.value(), null, true));
        }
        return new SourceRows(rows.node(), columns, loaded.position());
    }

    Optional<Supplied> find(String name) {
        return columns.stream()
                .filter(column -> column.name().value().equalsIgnoreCase(name))
                .findFirst();
    }

    /** A system column, which groups have only if it is one of their keys. */
    Optional<RexNode> find(SystemColumn column) {
        return find(column.columnName()).filter(Supplied::stored).map(Supplied::value);
    }

    /** All but the system columns that the rows came with, and the notes of a trace. */
    List<Supplied> businessColumns() {
        return columns.stream()
                .filter(column -> !Note.isHeldBy(column.name().value()))
                .filter(column -> !column.stored()
                        || SystemColumn.named(column.name().value()).isEmpty())
                .toList();
    }

    List<Scope.Entry> entries(Expressions expressions) {
        return columns.stream().map(column -> column.entry(expressions)).toList();
    }

    /** The working rows followed by these, which bring the given values. */
    Rows appendTo(Rows rows, List<Supplied> values, String dataset, Header header, Session session) {
        Assignments assignments = new Assignments(session, rows);
        values.forEach(assignments::add);
        session.witness().added(header, columns, session).forEach(assignments::add);
        assignments.set(
                SystemColumn.SOURCE_DATASET, find(SystemColumn.SOURCE_DATASET).orElse(session.text(dataset)));
        assignments.set(SystemColumn.PERIOD, find(SystemColumn.PERIOD).orElse(session.runPeriod()));
        return assignments.appendFrom(node, position, header);
    }
}
