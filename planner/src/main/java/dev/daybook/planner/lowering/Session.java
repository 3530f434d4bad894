package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Dialect;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What all operations of one project are lowered with. */
record Session(Algebra algebra, Dialect dialect, RunContext run, Checks checks, Witness witness) {
    Expressions expressions() {
        return algebra.expressions();
    }

    /** The given columns, and {@code run.period} with its kin if the run has a period. */
    Scope scope(List<Scope.Entry> columns) {
        List<Scope.Entry> entries = new ArrayList<>(columns);
        Period period = run.period();
        if (period != null) {
            entries.add(new Scope.Entry("run", "period", runPeriod()));
            entries.add(new Scope.Entry("run", "period_start", expressions().literal(period.start(), ColumnType.DATE)));
            entries.add(new Scope.Entry("run", "period_end", expressions().literal(period.lastDay(), ColumnType.DATE)));
        }
        return new Scope(entries);
    }

    /** A condition over the given columns. It is TRUE when there is no text, or when the text is at fault. */
    RexNode condition(Header header, @Nullable Text text, List<Scope.Entry> columns) {
        return condition(header, text, scope(columns));
    }

    RexNode condition(Header header, @Nullable Text text, Scope scope) {
        RexNode always = expressions().bool(true);
        return text == null
                ? always
                : checks.attempt(() -> dialect.condition(header.site(text), scope))
                        .orElse(always);
    }

    /** The column that a key such as {@code group_by} names, or empty after noting a fault. */
    Optional<Column> column(Header header, Text name, Rows rows, String owner) {
        Optional<Column> column = rows.find(name.value());
        if (column.isEmpty()) {
            checks.add(header.site(name)
                    .fault(ErrorCode.COLUMN_NOT_FOUND, "uses \"" + name + "\", which " + owner + " does not have")
                    .withHint(Suggestions.hint(name.value(), rows.names())));
        }
        return column.filter(found -> isUsable(header.site(name), found));
    }

    /** Whether a column has values that a plan can carry; if not, notes a fault. */
    boolean isUsable(Site site, Column column) {
        boolean nested = column.type().equals(ColumnType.NESTED);
        if (nested) {
            checks.add(
                    site.fault(
                                    ErrorCode.TYPE_MISMATCH,
                                    "needs \"" + column.name() + "\", which is a list, map or struct")
                            .withHint(
                                    "Only flat columns can be used. Leave it out by listing the ones to keep under \"columns\"."));
        }
        return !nested;
    }

    RexNode text(@Nullable String value) {
        return expressions().literal(value, ColumnType.STRING);
    }

    RexNode integer(long value) {
        return expressions().literal(value, ColumnType.INTEGER);
    }

    RexNode nullOf(ColumnType type) {
        return expressions().literal(null, type);
    }

    RexNode runPeriod() {
        Period period = run.period();
        return text(period == null ? null : period.identifier());
    }

    RexNode startedAt() {
        return expressions().literal(run.startedAt(), ColumnType.TIMESTAMP);
    }

    /** The id of the row that an operation reads or makes at a position. */
    RexNode rowId(int operation, RexNode position) {
        return expressions()
                .call(
                        Builtin.ROW_ID,
                        ColumnType.STRING,
                        null,
                        List.of(integer(run.rowIdPrefix()), integer(operation), position));
    }
}
