package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Values for some of the working columns, and the columns that they add. */
final class Assignments {

    private final Session session;
    private final Rows rows;
    private final List<Column> columns;
    private final Map<Integer, RexNode> values = new HashMap<>();

    Assignments(Session session, Rows rows) {
        this.session = session;
        this.rows = rows;
        this.columns = new ArrayList<>(rows.columns());
    }

    /** Sets an existing column or adds a new one; notes a fault if it cannot. */
    void add(Supplied supplied) {
        if (session.checks().attempt(() -> assign(supplied)).isEmpty()) {
            session.checks().doubt(supplied.name().value());
        }
    }

    private RexNode assign(Supplied supplied) {
        String name = supplied.name().value();
        Site site = supplied.site().at(supplied.name());
        if (SystemColumn.named(name).isPresent()) {
            throw site.fault(ErrorCode.INVALID_DEFINITION, "sets \"" + name + "\", which is a system column")
                    .toException();
        }
        int index = Column.indexOf(columns, name);
        if (index < 0) {
            if (columns.size() - SystemColumn.values().length >= Column.MAX_COUNT) {
                throw site.fault(ErrorCode.LIMIT_EXCEEDED, "takes the working dataset past 10,000 columns")
                        .toException();
            }
            index = columns.size();
            columns.add(new Column(name, supplied.ownType()));
        } else if (values.containsKey(index) && !session.checks().isPartial()) {
            throw site.fault(ErrorCode.INVALID_DEFINITION, "gives \"" + name + "\" two values")
                    .toException();
        }
        ColumnType type = columns.get(index).type();
        if (supplied.statedType() != null && !supplied.statedType().equals(type)) {
            throw site.fault(
                            ErrorCode.TYPE_MISMATCH,
                            "declares \"" + name + "\" as " + supplied.statedType() + ", but it is already " + type)
                    .withHint("A column keeps its type. Leave the type out, or use a new column.")
                    .toException();
        }
        RexNode value = supplied.as(type, session.expressions());
        values.put(index, value);
        return value;
    }

    void set(SystemColumn column, RexNode value) {
        values.put(Rows.position(column), value);
    }

    /** The working rows, with the values set where {@code selected} is TRUE and those rows stamped as changed. */
    Rows applyWhere(RexNode selected, Header header) {
        stamp(header);
        Expressions expressions = session.expressions();
        RexNode chosen = expressions.isTrue(selected);
        List<RexNode> result = unchanged();
        values.forEach((index, value) -> result.set(
                index,
                index == Rows.position(SystemColumn.DELETED)
                        // As an OR, the negation of the flag falls into terms that can be pushed down one by one.
                        ? expressions.or(List.of(result.get(index), expressions.isTrue(value)))
                        : expressions.caseWhen(chosen, value, result.get(index))));
        return rows.project(columns, result);
    }

    /**
     * The working rows, then a new row for each row of {@code source}, on whose columns the values are computed.
     *
     * @param position tells the source's rows apart
     */
    Rows appendFrom(RelNode source, RexNode position, Header header) {
        stamp(header);
        set(SystemColumn.ROW_ID, session.rowId(header.number(), position));
        set(SystemColumn.DELETED, session.expressions().bool(false));
        List<RexNode> aligned = IntStream.range(0, columns.size())
                .mapToObj(index -> values.getOrDefault(
                        index, session.nullOf(columns.get(index).type())))
                .toList();
        RelNode added = session.algebra().project(source, aligned, Column.names(columns));
        Rows widened = rows.project(columns, unchanged());
        return widened.withNode(session.algebra().union(List.of(widened.node(), added)));
    }

    /** As {@link #appendFrom}, from a source that starts with the working columns, which fill in what is not set. */
    Rows appendCopies(RelNode originals, Header header) {
        RelNode numbered = session.algebra().number(originals);
        for (int index = 0; index < rows.columns().size(); index++) {
            values.putIfAbsent(index, Algebra.field(numbered, index));
        }
        return appendFrom(
                numbered, Algebra.field(numbered, numbered.getRowType().getFieldCount() - 1), header);
    }

    private void stamp(Header header) {
        set(SystemColumn.OPERATION_SEQ, session.integer(header.number()));
        set(SystemColumn.UPDATED_AT, session.startedAt());
    }

    private List<RexNode> unchanged() {
        List<RexNode> result = rows.values();
        columns.subList(result.size(), columns.size()).forEach(added -> result.add(session.nullOf(added.type())));
        return result;
    }
}
