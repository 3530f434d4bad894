package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Aggregation;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.AggregateSink;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One row for each group, sorted by the keys with NULLs last. No rows make no groups, even with no keys. */
final class GroupingLowering implements AggregateSink {
    private final Session session;
    private final List<RexNode> inputs = new ArrayList<>();
    private final List<String> inputNames = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<Call, RexNode> results = new LinkedHashMap<>();
    private final List<Supplied> keys = new ArrayList<>();

    private record Call(
            AggregateFunction function,
            boolean distinct,
            @Nullable RexNode argument) {
        String label(List<String> columns) {
            return function + "(" + (distinct ? "DISTINCT " : "")
                    + (argument == null ? "*" : RexPrinter.print(argument, columns)) + ")";
        }
    }

    private GroupingLowering(Session session, List<Text> groupBy, Rows rows, String owner, Header header) {
        this.session = session;
        for (Text name : groupBy) {
            session.column(header, name, rows, owner).ifPresent(column -> addKey(header.site(name), column, rows));
        }
    }

    /** Groups all of the rows; {@code owner} names them in messages. */
    static SourceRows lower(Aggregation aggregation, Rows rows, String owner, Header header, Session session) {
        GroupingLowering grouping = new GroupingLowering(session, aggregation.groupBy(), rows, owner, header);
        Scope keyScope = grouping.keyScope();
        Scope rowScope = session.scope(rows.entries());
        List<Supplied> columns = new ArrayList<>(grouping.keys);
        for (Assignment assignment : aggregation.aggregations()) {
            if (aggregation.groupBy().stream()
                    .anyMatch(key ->
                            key.value().equalsIgnoreCase(assignment.column().value()))) {
                session.checks()
                        .add(header.site(assignment.column())
                                .fault(
                                        ErrorCode.INVALID_DEFINITION,
                                        "both groups by and computes \"" + assignment.column() + "\""));
                continue;
            }
            Supplied.of(
                            session,
                            header,
                            assignment,
                            site -> session.dialect().aggregate(site, keyScope, rowScope, grouping))
                    .ifPresent(columns::add);
        }
        columns.addAll(session.witness().grouped(header, rows, grouping, session));
        RelNode groups = session.algebra().number(grouping.build(rows.node(), grouping.hasRows(header)));
        return new SourceRows(
                groups, columns, Algebra.field(groups, groups.getRowType().getFieldCount() - 1));
    }

    /**
     * The groups for which an assertion does not hold, with their keys and aggregates. With no keys and no rows it fails
     * only if it is FALSE: that catches {@code COUNT(*) > 0}, and lets {@code SUM(amount) = 0} pass.
     */
    static RelNode offenders(Assert assertion, Rows rows, Session session) {
        Header header = assertion.header();
        Expressions expressions = session.expressions();
        GroupingLowering grouping =
                new GroupingLowering(session, assertion.groupBy(), rows, "the working dataset", header);
        RexNode condition = session.checks()
                .attempt(() -> session.dialect()
                        .groupCondition(
                                header.site(assertion.condition()),
                                grouping.keyScope(),
                                session.scope(rows.entries()),
                                grouping))
                .orElse(expressions.bool(true));
        List<String> labels = new ArrayList<>(grouping.inputNames.subList(0, grouping.keys.size()));
        grouping.results.keySet().forEach(call -> labels.add(call.label(Column.names(rows.columns()))));
        RexNode unknown = expressions.and(List.of(expressions.isNull(condition), grouping.hasRows(header)));
        RelNode groups = grouping.build(rows.node(), expressions.or(List.of(expressions.not(condition), unknown)));
        List<RexNode> shown = IntStream.range(0, labels.size())
                .mapToObj(index -> Algebra.field(groups, index))
                .toList();
        return session.algebra().project(groups, shown, SqlValidatorUtil.uniquify(labels, true));
    }

    private Scope keyScope() {
        return session.scope(keys());
    }

    List<Scope.Entry> keys() {
        return keys.stream().map(key -> key.entry(session.expressions())).toList();
    }

    /** The aggregates so far, each under a label of its own such as {@code SUM(amount)}. */
    Map<String, RexNode> aggregates(Rows rows) {
        Map<String, RexNode> labelled = new LinkedHashMap<>();
        Set<String> used = new HashSet<>();
        results.forEach((call, value) -> labelled.put(
                SqlValidatorUtil.uniquify(
                        call.label(Column.names(rows.columns())), used, SqlValidatorUtil.EXPR_SUGGESTER),
                value));
        return labelled;
    }

    private void addKey(Site site, Column column, Rows rows) {
        if (!inputNames.contains(column.name())) {
            keys.add(
                    new Supplied(site.text(), site, session.expressions().ref(keys.size(), column.type()), null, true));
            inputs.add(rows.value(column.name()));
            inputNames.add(column.name());
        }
    }

    @Override
    public RexNode add(AggregateFunction function, boolean distinct, @Nullable RexNode argument, Site site) {
        return results.computeIfAbsent(new Call(function, distinct, argument), call -> {
            ColumnType type = function.resultType(argument == null ? null : Expressions.typeOf(argument));
            List<Integer> arguments = argument == null ? List.of() : List.of(input(argument));
            Column result = new Column("$" + function.name().toLowerCase(Locale.ROOT) + calls.size(), type);
            calls.add(session.algebra().aggregateCall(function, distinct, arguments, result, site));
            return session.expressions().ref(keys.size() + calls.size() - 1, type);
        });
    }

    private int input(RexNode argument) {
        if (!inputs.contains(argument)) {
            inputNames.add("$argument" + (inputs.size() - keys.size()));
            inputs.add(argument);
        }
        return inputs.indexOf(argument);
    }

    private RexNode hasRows(Header header) {
        return keys.isEmpty()
                ? session.expressions()
                        .compare(
                                SqlKind.GREATER_THAN,
                                add(AggregateFunction.COUNT, false, null, header.site()),
                                session.integer(0))
                : session.expressions().bool(true);
    }

    private RelNode build(RelNode rows, RexNode wanted) {
        Algebra algebra = session.algebra();
        RelNode groups =
                algebra.aggregate(algebra.project(rows, inputs, inputNames), ImmutableBitSet.range(keys.size()), calls);
        return algebra.sort(
                algebra.filter(groups, wanted),
                IntStream.range(0, keys.size())
                        .mapToObj(key -> new RelFieldCollation(
                                key, RelFieldCollation.Direction.ASCENDING, RelFieldCollation.NullDirection.LAST))
                        .toList());
    }
}
