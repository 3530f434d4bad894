package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A lookup for each join, then new values: for the selected rows in an update, and for copies of them in a copy. */
final class UpdateLowering {
    private final Update update;
    private final Session session;
    private final Rows rows;
    private final List<Scope.Entry> entries;
    private final List<Joined> joins = new ArrayList<>();
    private final OperationWindows windows;
    private final RexNode selected;
    private final List<Supplied> values = new ArrayList<>();

    private UpdateLowering(Update update, Rows loaded, Session session, DatasetLowering datasets) {
        this.update = update;
        this.session = session;
        rows = loaded.withNode(loaded.exactNode());
        entries = new ArrayList<>(rows.entries());
        for (Join join : update.joins()) {
            Joined.lower(join, entries, update.header(), session, datasets).ifPresent(joins::add);
        }
        windows = new OperationWindows(
                session, rows, entries.size() - rows.columns().size());
        Scope scope = windows.scope(entries);
        selected = rows.activeAnd(session.condition(update.header(), update.selector(), scope));
        for (Assignment assignment : update.assignments()) {
            Supplied.of(
                            session,
                            update.header(),
                            assignment,
                            site -> session.dialect().value(site, scope))
                    .ifPresent(values::add);
        }
        values.addAll(session.witness().changed(update.header(), entries, joins, values, session));
    }

    static Rows lower(Update update, Rows rows, Session session, DatasetLowering datasets) {
        UpdateLowering lowering = new UpdateLowering(update, rows, session, datasets);
        RelNode lookedUp = lowering.lookUp(lowering.windows.rows().node(), lowering.guard());
        return lowering.assignments(rows.withNode(lookedUp)).applyWhere(lowering.selected, update.header());
    }

    /** The rows are used twice, so they must be shared. */
    static Rows lower(Copy copy, Rows rows, Session session, DatasetLowering datasets) {
        UpdateLowering lowering = new UpdateLowering(copy.change(), rows, session, datasets);
        Algebra algebra = session.algebra();
        RelNode candidates = algebra.filter(lowering.windows.rows().node(), lowering.guard());
        RelNode originals = algebra.filter(
                lowering.lookUp(candidates, session.expressions().bool(true)), lowering.selectorTerms(false));
        return lowering.assignments(rows).appendCopies(originals, copy.header());
    }

    private Assignments assignments(Rows target) {
        Assignments assignments = new Assignments(session, target);
        values.forEach(assignments::add);
        return assignments;
    }

    /** The selector's alias-free terms pick the rows to look up. */
    private RexNode guard() {
        return windows.beforeJoins(session.expressions().and(selectorTerms(true)));
    }

    private List<RexNode> selectorTerms(boolean aliasFree) {
        return Terms.of(session.expressions(), selected).stream()
                .filter(term -> windows.isOwn(term) == aliasFree)
                .toList();
    }

    private RelNode lookUp(RelNode left, RexNode guard) {
        RelNode node = left;
        for (Joined joined : joins) {
            node = session.algebra().lookup(node, joined.right(), joined.match(update.header(), guard, windows));
        }
        return windows.afterJoins(
                node, guard().equals(rows.activeAnd(session.expressions().bool(true))));
    }
}
