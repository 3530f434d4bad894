package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A join whose rows and condition are known. */
record Joined(Join join, RelNode right, RexNode condition) {
    /** Adds the join's columns to {@code entries}, which has one for each column before them. Empty after a fault. */
    static Optional<Joined> lower(
            Join join, List<Scope.Entry> entries, Header header, Session session, DatasetLowering datasets) {
        Optional<RelNode> right = rows(join, header, session, datasets);
        if (right.isEmpty()) {
            session.checks().doubt(join.alias().value());
            return Optional.empty();
        }
        for (Column column : Algebra.columns(right.get())) {
            RexNode value = session.expressions().ref(entries.size(), column.type());
            entries.add(new Scope.Entry(join.alias().value(), column.name(), value));
        }
        return Optional.of(new Joined(join, right.get(), session.condition(header, join.on(), entries)));
    }

    private static Optional<RelNode> rows(Join join, Header header, Session session, DatasetLowering datasets) {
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

    Lookup.Match match(Header header, RexNode guard, OperationWindows windows) {
        return new Lookup.Match(
                header.site(join.on()),
                join.alias().value(),
                join.source().datasetId().value(),
                join.required(),
                guard,
                windows.beforeJoins(condition));
    }
}
