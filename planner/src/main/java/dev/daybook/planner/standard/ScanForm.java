package dev.daybook.planner.standard;

import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Expectation;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Reads a dataset's table, and checks what a loader would. */
final class ScanForm {
    private static final int MAX_SPELT_OUT = 64;

    private final Queries queries;
    private final Expressions expressions;
    private final SourceTable table;
    private final Site site;
    private final RelNode scan;

    /** The table's columns that have values, but not its position, which the scan does not supply. */
    private final List<Column> stored;

    ScanForm(Queries queries, SourceTable table, String name, Site site) {
        this.queries = queries;
        this.expressions = queries.expressions;
        this.table = table;
        this.site = site;
        stored = table.columns().stream()
                .filter(column ->
                        !column.equals(SourceTable.POSITION) && !column.type().equals(ColumnType.NESTED))
                .toList();
        scan = queries.scan(StandardQuery.DATASETS, name, stored);
    }

    /** Rows are numbered after the filter, so that the filter can reach the table. */
    RelNode rows(DatasetScan node) {
        List<RexNode> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode term : Terms.of(expressions, onScan(node.request().filter()))) {
            (Terms.columnsOf(term).get(stored.size()) || Failures.canFail(term) ? late : early).add(term);
        }
        RelNode wanted = queries.filter(scan, expressions.and(early));
        if (table instanceof CheckedTable checked) {
            checkNulls(
                    wanted,
                    checked.dataset().columns().stream()
                            .filter(column -> !column.nullable())
                            .map(column -> column.name().value())
                            .toList());
        }
        Sheet numbered = new Sheet(queries, wanted);
        RexNode position = numbered.number(List.of(), List.of());
        Sheet sheet = new Sheet(queries, queries.filter(numbered.node(), expressions.and(late)));
        return sheet.finish(
                node.request().columns().stream()
                        .<RexNode>map(column -> sheet.column(place(column)))
                        .toList(),
                node,
                position);
    }

    /** A row whose period is missing or misspelt would be in no run at all. */
    void checkPeriods(CheckedTable checked) {
        Dataset dataset = checked.dataset();
        if (dataset.temporalMode() == TemporalMode.BITEMPORAL) {
            checkNulls(scan, List.of(PeriodConditions.VALID_FROM));
        } else if (dataset.temporalMode() == TemporalMode.PERIOD) {
            checkNulls(scan, List.of(dataset.periodColumn()));
            int column = Column.indexOf(stored, dataset.periodColumn());
            if (stored.get(column).type().equals(ColumnType.STRING)) {
                queries.add(
                        "periods",
                        queries.aggregate(scan, ImmutableBitSet.of(column), List.of(), List.of()),
                        new StandardQuery.Check(true, rows -> misspelt(rows, checked.scheme())));
            }
        }
    }

    private Optional<Fault> misspelt(List<List<@Nullable Object>> rows, PeriodScheme scheme) {
        return rows.stream()
                .map(row -> String.valueOf(row.get(0)))
                .filter(period -> scheme.named(period).isEmpty())
                .min(Comparator.naturalOrder())
                .map(period -> badData("the period " + Values.quote(period) + ", which is not a " + scheme.level())
                        .withHint(scheme.hint(period)));
    }

    private void checkNulls(RelNode rows, List<String> required) {
        if (required.isEmpty()) {
            return;
        }
        List<Integer> columns = Lists.transform(required, name -> Column.indexOf(stored, name));
        RexNode anyNull =
                expressions.or(Lists.transform(columns, column -> expressions.isNull(Algebra.field(rows, column))));
        queries.add(
                "nulls",
                queries.pick(queries.filter(rows, anyNull), columns),
                new StandardQuery.Check(
                        true,
                        found -> found.stream()
                                .findFirst()
                                .map(row -> badData("a NULL in column \"" + required.get(row.indexOf(null))
                                        + "\", where none is allowed"))));
    }

    private Fault badData(String what) {
        return site.fault(ErrorCode.BAD_DATA, "finds in \"" + table.name() + "\" " + what);
    }

    void expect(Expectation expected, boolean allowEmpty) {
        Sheet sheet = new Sheet(queries, queries.filter(scan, onScan(expected.condition())));
        int one = sheet.add(queries.integer(1)).getIndex();
        RelNode count =
                queries.aggregate(sheet.node(), ImmutableBitSet.of(), List.of(SqlStdOperatorTable.COUNT), List.of(one));
        boolean fatal = expected.mandatory() && !allowEmpty;
        queries.add(
                fatal ? "empty_input" : "empty_input_warning",
                queries.filter(count, expressions.compare(SqlKind.EQUALS, Algebra.field(count, 0), queries.integer(0))),
                new StandardQuery.Check(
                        fatal,
                        rows -> rows.stream()
                                .findFirst()
                                .map(row -> site.fault(ErrorCode.EMPTY_INPUT, expected.problem()))));
    }

    /** Spells out IN, as equalities are what a table is sure to understand. */
    private RexNode onScan(RexNode condition) {
        Rewriter spelling = new Rewriter(
                expressions,
                node -> node instanceof RexCall call
                                && call.getOperator().equals(new FunctionOperator(Builtin.IN, null))
                                && call.getOperands().get(0) instanceof RexInputRef column
                                && call.getOperands().size() <= MAX_SPELT_OUT
                        ? expressions.or(Lists.transform(
                                Util.skip(call.getOperands()),
                                item -> expressions.compare(SqlKind.EQUALS, column, item)))
                        : null);
        return spelling.apply(Rewriter.moving(expressions, this::place).apply(condition));
    }

    private int place(int ofTable) {
        Column column = table.columns().get(ofTable);
        if (column.type().equals(ColumnType.NESTED)) {
            throw site.fault(
                            ErrorCode.TYPE_MISMATCH,
                            "carries \"" + column.name() + "\", which is a list, map or struct")
                    .withHint("Optimize the plan first, which leaves out the columns that nothing needs.")
                    .toException();
        }
        return column.equals(SourceTable.POSITION) ? stored.size() : stored.indexOf(column);
    }
}
