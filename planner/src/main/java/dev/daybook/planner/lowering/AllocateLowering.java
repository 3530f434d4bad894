package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Deletes the selected rows, and adds a row for each of their matches. */
final class AllocateLowering {
    private AllocateLowering() {}

    /** The rows are used twice, so they must be shared. */
    static Rows lower(Allocate allocate, Rows rows, Session session, DatasetLowering datasets) {
        Header header = allocate.header();
        Expressions expressions = session.expressions();

        List<Scope.Entry> entries = new ArrayList<>(rows.entries());
        Optional<Joined> driver = Joined.lower(allocate.to(), entries, header, session, datasets);
        Site weightSite = header.site(allocate.weight());
        Optional<RexNode> weight = session.checks().attempt(() -> weight(weightSite, session.scope(entries), session));
        List<Column> amounts = allocate.amounts().stream()
                .flatMap(name -> amount(name, rows, header, session).stream())
                .toList();
        List<Supplied> values = new ArrayList<>();
        for (Column amount : amounts) {
            RexNode part = expressions.ref(entries.size(), amount.type());
            entries.add(new Scope.Entry(Allocation.PART, amount.name(), part));
            Text name =
                    new Text("amounts", amount.name(), allocate.amounts().get(0).location());
            values.add(new Supplied(name, header.site(name), part, null, true));
        }
        OperationWindows windows = new OperationWindows(
                session, rows, entries.size() - rows.columns().size());
        RexNode written = session.condition(header, allocate.selector(), windows.scope(rows.entries()));
        Scope scope = windows.scope(entries);
        for (Assignment assignment : allocate.assignments()) {
            Supplied.of(session, header, assignment, site -> session.dialect().value(site, scope))
                    .ifPresent(values::add);
        }
        if (driver.isEmpty() || weight.isEmpty()) {
            allocate.assignments()
                    .forEach(assignment ->
                            session.checks().doubt(assignment.column().value()));
            return rows;
        }
        values.addAll(session.witness().allocated(header, entries, driver.get(), weight.get(), values, session));
        Rows extended = windows.rows();
        RexNode selector = windows.beforeJoins(written);
        Allocation.Shares shares = new Allocation.Shares(
                driver.get().match(header, expressions.bool(true), windows),
                weightSite,
                windows.beforeJoins(weight.get()),
                amounts.stream().map(rows.columns()::indexOf).toList());
        RelNode parts = session.algebra()
                .allocate(
                        extended.where(rows.activeAnd(selector)).node(),
                        driver.get().right(),
                        shares);
        Assignments assignments =
                new Assignments(session, DeleteLowering.deleteWhere(selector, header, extended, session));
        values.forEach(assignments::add);
        return assignments.appendCopies(windows.afterJoins(parts, false), header);
    }

    private static RexNode weight(Site site, Scope scope, Session session) {
        return session.dialect()
                .value(site, scope)
                .filter(weight -> Expressions.typeOf(weight).isExact())
                .orElseThrow(() -> site.fault(ErrorCode.TYPE_MISMATCH, "needs an integer or a decimal as its weight")
                        .withHint("Cast it, as in CAST(share AS DECIMAL(18, 9)).")
                        .toException());
    }

    private static Optional<Column> amount(Text name, Rows rows, Header header, Session session) {
        Optional<Column> column = session.column(header, name, rows, "the working dataset");
        if (column.isPresent() && !column.get().type().isExact()) {
            session.checks()
                    .add(header.site(name)
                            .fault(
                                    ErrorCode.TYPE_MISMATCH,
                                    "cannot split \"" + name + "\", which is "
                                            + column.get().type())
                            .withHint("Only integers and decimals split into parts that sum exactly."));
            return Optional.empty();
        }
        return column;
    }
}
