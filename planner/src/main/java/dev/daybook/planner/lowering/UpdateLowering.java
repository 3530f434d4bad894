package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A lookup for each join, then new values for the selected rows. */
final class UpdateLowering {
    private UpdateLowering() {}

    /** A join whose condition is known, though not yet the rows to look up. */
    private record Joined(Join join, RelNode right, RexNode condition) {}

    static Rows lower(Update update, Rows loaded, Session session, DatasetLowering datasets) {
        Header header = update.header();
        Rows rows = loaded.withNode(loaded.exactNode());
        List<Scope.Entry> entries = new ArrayList<>(rows.entries());
        List<Joined> joins = new ArrayList<>();
        for (Join join : update.joins()) {
            Optional<RelNode> right = lookupRows(join, header, session, datasets);
            if (right.isEmpty()) {
                session.checks().doubt(join.alias().value());
                continue;
            }
            for (Column column : Algebra.columns(right.get())) {
                RexNode value = session.expressions().ref(entries.size(), column.type());
                entries.add(new Scope.Entry(join.alias().value(), column.name(), value));
            }
            joins.add(new Joined(join, right.get(), session.condition(header, join.on(), entries)));
        }
        RexNode selected = rows.activeAnd(session.condition(header, update.selector(), entries));

        Assignments assignments = new Assignments(session, rows.withNode(lookUp(rows, joins, selected, header)));
        Scope scope = session.scope(entries);
        for (Assignment assignment : update.assignments()) {
            Supplied.of(session, header, assignment, site -> session.dialect().value(site, scope))
                    .ifPresent(assignments::add);
        }
        return assignments.applyWhere(selected, header);
    }

    private static Optional<RelNode> lookupRows(Join join, Header header, Session session, DatasetLowering datasets) {
        return datasets.load(join.source(), header.site(join.source().datasetId()))
                .map(loaded -> SourceRows.of(loaded, join.sourceSelector(), join.aggregation(), header, session))
                .flatMap(source -> session.checks()
                        .attempt(() -> source.entries(session.expressions()))
                        .map(entries -> session.algebra()
                                .project(
                                        source.node(),
                                        entries.stream().map(Scope.Entry::value).toList(),
                                        entries.stream().map(Scope.Entry::name).toList())));
    }

    /** The selector's alias-free terms pick the rows to look up. */
    private static RelNode lookUp(Rows rows, List<Joined> joins, RexNode selected, Header header) {
        Algebra algebra = rows.algebra();
        RexNode guard = algebra.expressions()
                .and(Terms.of(algebra.expressions(), selected).stream()
                        .filter(term ->
                                Terms.columnsOf(term).length() <= rows.columns().size())
                        .toList());
        RelNode node = rows.node();
        for (Joined joined : joins) {
            Join join = joined.join();
            node = algebra.lookup(
                    node,
                    joined.right(),
                    new Lookup.Match(
                            header.site(join.on()),
                            join.alias().value(),
                            join.source().datasetId().value(),
                            join.required(),
                            guard,
                            joined.condition()));
        }
        return node;
    }
}
