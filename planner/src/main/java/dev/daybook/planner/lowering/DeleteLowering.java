package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.type.SystemColumn;
import org.apache.calcite.rex.RexNode;

/** Marks the selected rows as deleted; they stay available to outputs that ask for them. */
final class DeleteLowering {
    private DeleteLowering() {}

    static Rows lower(Delete delete, Rows rows, Session session) {
        OperationWindows.Selection selection =
                OperationWindows.select(delete.header(), delete.selector(), rows, session);
        return deleteWhere(selection.condition(), delete.header(), selection.rows(), session);
    }

    static Rows deleteWhere(RexNode selector, Header header, Rows rows, Session session) {
        Assignments assignments = new Assignments(session, rows);
        assignments.set(SystemColumn.DELETED, selector);
        return assignments.applyWhere(rows.activeAnd(selector), header);
    }
}
