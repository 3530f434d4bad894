package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The rows or groups for which an assertion does not hold, with the columns that help to find them. */
final class AssertLowering {
    /** How many leading columns stand in for a natural key where none is declared. */
    private static final int LEADING_COLUMNS = 4;

    private AssertLowering() {}

    static Tree lower(Assert assertion, Rows rows, List<String> naturalKey, Tree.Span span, Session session) {
        Header header = assertion.header();
        OperationWindows windows = new OperationWindows(session, rows, 0);
        Scope scope = windows.scope(rows.entries());
        RexNode selected = rows.activeAnd(session.condition(header, assertion.selector(), scope));
        boolean grouped = !assertion.groupBy().isEmpty()
                || session.dialect()
                        .usesAggregates(
                                header.site(assertion.condition()),
                                new OperationWindows(session, rows, 0).scope(rows.entries()));
        RexNode condition = session.condition(header, grouped ? null : assertion.condition(), scope);
        Rows checked = windows.rows().where(selected);
        RelNode offenders = grouped
                ? GroupingLowering.offenders(assertion, checked, session)
                : offendingRows(condition, checked, naturalKey, session);
        return new Tree(offenders, span, new Tree.Checked(assertion, grouped));
    }

    private static RelNode offendingRows(RexNode condition, Rows rows, List<String> naturalKey, Session session) {
        Expressions expressions = session.expressions();

        Stream<Column> identifying = naturalKey.isEmpty()
                ? rows.businessColumns().stream()
                        .filter(column -> !column.type().equals(ColumnType.NESTED))
                        .limit(LEADING_COLUMNS)
                : naturalKey.stream().flatMap(name -> rows.find(name).stream());
        List<String> shown = Stream.concat(
                        identifying,
                        Terms.columnsOf(condition).get(0, rows.columns().size()).asList().stream()
                                .map(rows.columns()::get))
                .map(Column::name)
                .distinct()
                .toList();
        RelNode offenders =
                rows.where(expressions.not(expressions.isTrue(condition))).node();
        return session.algebra()
                .project(offenders, shown.stream().map(rows::value).toList(), shown);
    }
}
